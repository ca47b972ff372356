// The offer of a model to download: a panel on the set-up screen, and a line elsewhere while the referee has none.
import { h, region } from "../shared/dom.js";
import { t, unbroken } from "../shared/i18n.js";
import { icon } from "../shared/icons.js";
import { button } from "../shared/keys.js";

const DEAF = t(
  "Pour entendre les joueurs, l'arbitre a besoin d'un téléchargement",
  "To hear the players, the referee needs a download",
);
const BETTER = t("Donnez une meilleure oreille à l'arbitre", "Give the referee a better ear");
const WITH_KEYS = t("En attendant, vous pouvez jouer au clavier.", "Meanwhile, you can play with the keys.");
const PLAY_ON = t(
  "Jouez pendant le téléchargement : il servira dès la partie suivante.",
  "Play while it downloads: the next game will use it.",
);

const fetchButton = (table, { name, size }, attributes) =>
  button({
    id: `fetch-${name}`,
    label: t(`Télécharger (${size})`, `Download (${size})`),
    icon: "download",
    onclick: () => table.send("fetch_model", { name }),
    ...attributes,
  });

export const credit = (model) =>
  model.credit && h("details", { class: "hint" }, h("summary", null, t("Auteurs et licence", "Makers and licence")), model.credit);

function offer(table, ready, { offers: [best, lighter], trouble }) {
  return [
    h(
      "div",
      { class: "stack tight" },
      h("h2", null, ready ? BETTER : DEAF),
      h("p", null, unbroken(best.gain)),
      h("p", { class: "hint" }, `${best.cost}. `, ready ? PLAY_ON : WITH_KEYS),
      credit(best),
      trouble && h("p", { class: "caution", role: "alert" }, icon("warning"), unbroken(trouble)),
    ),
    fetchButton(table, best, { class: "primary" }),
    lighter && [
      h("p", { class: "hint" }, t("Connexion lente ? ", "Slow connection? "), unbroken(lighter.gain)),
      fetchButton(table, lighter, { class: "small" }),
    ],
  ];
}

export function upgradePanel(table) {
  const panel = h("section", { id: "upgrade", class: "panel upgrade" });
  const show = region(panel, (ready, upgrade) => {
    const { text, fraction, news, offers } = upgrade;
    if (news) return h("p", { class: "row", role: "status" }, icon("check"), unbroken(news));
    if (!text) return offers.length ? offer(table, ready, upgrade) : null;
    if (!ready) return null; // the alerts show how far it has got
    return [
      h("label", { class: "stack tight" }, h("strong", null, unbroken(text)), h("progress", { value: fraction })),
      h("p", { class: "hint" }, PLAY_ON),
    ];
  });
  return table.watch(panel, ({ state }) => show(state.engine.ready, state.engine.upgrade));
}

export function upgradeAlert(table) {
  const line = h("div");
  const show = region(
    line,
    (best, trouble) =>
      best &&
      h("p", { class: "alert loading" }, trouble ? unbroken(trouble) : `${DEAF}.`, fetchButton(table, best, { class: "small" })),
  );
  return table.watch(line, ({ state: { engine, opened, playing } }) => {
    const isNeeded = !engine.ready && !engine.loading && (playing || !opened);
    show(isNeeded ? engine.upgrade.offers[0] : null, engine.upgrade.trouble);
  });
}
