// One player, over time.
import { toast } from "../shared/announce.js";
import { api } from "../shared/api.js";
import { openDialog } from "../shared/dialog.js";
import { h } from "../shared/dom.js";
import { language, t, unbroken } from "../shared/i18n.js";
import { button } from "../shared/keys.js";
import { dateOf } from "../review/game-list.js";
import { quoted } from "../review/words.js";
import { address, selection } from "./address.js";
import { bars, columns, faultCount, seconds } from "./charts.js";

const dayOf = ({ started }) => new Date(started).toLocaleDateString(language, { dateStyle: "medium" });

export function playerPanels(totals, games, kinds) {
  const panel = (title, headline, chart) => h("section", { class: "panel stack" }, h("h2", null, title, h("strong", null, headline)), chart);
  const overTime = (measure, look, top) => {
    const point = (game) => ({ ...measure(game.players[0]), label: dateOf(game), href: address("/results", { player: null, game: game.id }) });
    return columns(games.map(point), [games[0], games.at(-1)].map(dayOf), look, top);
  };
  const orElse = (rows, look, text) => (rows.length ? bars(rows, look) : h("p", { class: "hint" }, text));
  return h(
    "div",
    { class: "charts" },
    panel(
      t("Cartes tenues", "Cards survived"),
      `${totals.survived} / ${totals.cards}`,
      overTime(({ survived, cards }) => ({ value: survived / cards, figure: `${survived}/${cards}` }), "good", 1),
    ),
    panel(
      t("Temps de réponse", "Time to answer"),
      seconds(totals.seconds_to_answer),
      overTime(({ seconds_to_answer: time }) => ({ value: time, figure: seconds(time) })),
    ),
    panel(t("Plus longue série", "Longest run"), totals.longest_run, overTime(({ longest_run: run }) => ({ value: run, figure: run }), "gold")),
    panel(
      t("Fautes", "Faults"),
      faultCount(totals),
      orElse(Object.entries(totals.faults).map(([kind, count]) => [unbroken(kinds[kind]), count]), "bad", t("Aucune.", "None.")),
    ),
    panel(
      t("Réponses favorites", "Favourite answers"),
      null,
      orElse(totals.favourites.map(({ answer, times }) => [quoted(answer), times]), null, t("Aucune ne revient.", "None comes back.")),
    ),
  );
}

export function eraseButton(name) {
  const erase = () =>
    api("/results/erase", { player: name, class: selection.class }).then(
      () => location.assign(address("/results", { player: null, game: null })),
      (error) => toast(error.message),
    );
  const where = selection.class ? t(`dans ${selection.class}`, `in ${selection.class}`) : t("dans toutes les parties", "in every game");
  function onclick() {
    const dialog = openDialog(
      t(`Effacer les résultats de ${name} ?`, `Erase the results of ${name}?`),
      h("p", null, t(`Ils seront effacés pour de bon, ${where}.`, `They will be gone for good, ${where}.`)),
      h("p", { class: "hint" }, t("Les parties gardent son nom et sa voix, tant que vous ne les effacez pas.", "The games keep their name and voice until you delete them.")),
      h(
        "div",
        { class: "row" },
        button({ label: t("Garder", "Keep"), class: "primary", autofocus: true, onclick: () => dialog.close() }),
        button({ label: t("Effacer", "Erase"), onclick: erase }),
      ),
    );
  }
  return button({ id: "erase", label: t("Effacer ses résultats", "Erase their results"), icon: "close", class: "ghost", onclick });
}
