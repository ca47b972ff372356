import { h, stylesheet } from "../../shared/dom.js";
import { checkbox, choice, number } from "../../shared/fields.js";
import { t } from "../../shared/i18n.js";
import { button } from "../../shared/keys.js";

await stylesheet(import.meta.url, "css/setup.css");

const [FEWEST, MOST, MOST_ROUNDS, LONGEST_NAME] = [2, 10, 50, 24];

const placeholder = (seat) => t(`Joueur ${seat + 1}`, `Player ${seat + 1}`);

function roster(names, changed) {
  const list = h("ol", { class: "knock-roster" });
  const add = button({ id: "add-player", label: t("Un joueur de plus", "Add a player"), icon: "plus", onclick: () => edit(names.length, names.length, 0, "") });

  function edit(focus, ...splice) {
    names.splice(...splice);
    draw();
    document.getElementById(`name-${Math.min(focus, names.length - 1)}`).focus();
    changed();
  }

  function row(name, seat) {
    const who = placeholder(seat);
    const tool = (label, icon, disabled, onclick) => button({ label: `${label} (${who})`, icon, bare: true, class: "small quiet", disabled, onclick });
    const oninput = (event) => changed((names[seat] = event.target.value));
    const onkeydown = (event) => {
      if (event.key !== "Enter" || seat === names.length - 1) return;
      event.preventDefault();
      document.getElementById(`name-${seat + 1}`).focus();
    };
    return h(
      "li",
      null,
      h("input", { type: "text", id: `name-${seat}`, value: name, placeholder: who, "aria-label": who, maxlength: LONGEST_NAME, autocomplete: "off", autofocus: seat === 0, oninput, onkeydown }),
      tool(t("Monter", "Move up"), "up", seat === 0, () => edit(seat - 1, seat - 1, 2, names[seat], names[seat - 1])),
      tool(t("Retirer", "Remove"), "close", names.length <= FEWEST, () => edit(seat, seat, 1)),
    );
  }

  function draw() {
    list.replaceChildren(...names.map(row));
    add.disabled = names.length >= MOST;
  }

  draw();
  const order = t("dans le sens des aiguilles d'une montre ; le premier commence", "clockwise; the first one starts");
  return h("section", { class: "panel stack" }, h("h2", null, t("Les joueurs", "The players"), h("small", null, order)), list, h("div", null, add));
}

export function setupForm(saved, changed) {
  const setup = { mode: "cards", rounds: 10, wild_jack: false, ...saved };
  const names = (saved.players ?? []).slice(0, MOST);
  while (names.length < FEWEST) names.push("");
  const ways = h(
    "section",
    { class: "panel stack" },
    h("h2", null, t("La partie", "The game")),
    choice(
      t("Comment jouez-vous ?", "How do you play?"),
      [
        ["cards", t("Avec vos cartes", "With your cards"), t("deux paquets de 52 ; annoncez ce que vous jouez", "two packs of 52; say what you play")],
        ["phones", t("Sur les téléphones", "On phones"), t("l'arbitre distribue, chacun voit sa main", "the referee deals, and each sees their own hand")],
        ["sheet", t("La marque seulement", "The score only"), t("l'arbitre compte les points", "the referee counts the points")],
      ],
      setup, "mode", changed,
    ),
    number(t("Nombre de manches", "Number of rounds"), setup, "rounds", changed, { id: "rounds", min: 1, max: MOST_ROUNDS }),
    checkbox(t("Le valet se pose sur toute carte", "A jack goes on any card"), setup.wild_jack, (on) => changed((setup.wild_jack = on))),
  );
  return {
    element: h("div", { class: "knock-setup" }, roster(names, changed), ways),
    read: () => ({ ...setup, players: names.map((name, seat) => name.trim() || placeholder(seat)) }),
  };
}
