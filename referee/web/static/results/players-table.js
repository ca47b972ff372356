// A row for each name, sorted by any column.
import { h, region } from "../shared/dom.js";
import { language, t, unbroken } from "../shared/i18n.js";
import { quoted } from "../review/words.js";
import { address } from "./address.js";
import { bar, faultCount, seconds } from "./charts.js";

const FAVOURITES = 2;

/** `inGame` has the players' teams, when the table is of one game. */
export function playersTable(players, kinds, inGame = []) {
  const teams = new Map(inGame.map(({ name, team }) => [name, team]));
  const most = (measure) => Math.max(...players.map(measure));
  const [slowest, longest] = [most((each) => each.seconds_to_answer), most((each) => each.longest_run)];
  const listed = (items) => h("ul", { class: "counts" }, items.map(([label, count]) => h("li", null, unbroken(label), h("b", null, `×${count}`))));
  const alphabetical = (text) => (a, b) => text(a).localeCompare(text(b), language, { numeric: true });
  const highest = (measure) => (a, b) => measure(b) - measure(a);

  const COLUMNS = [
    [t("Nom", "Name"), ({ name }) => h("a", { href: address("/results", { game: null, player: name }) }, name), alphabetical(({ name }) => name)],
    inGame.some(({ team }) => team) && [t("Équipe", "Team"), ({ name }) => teams.get(name), alphabetical(({ name }) => teams.get(name))],
    [t("Cartes tenues", "Cards survived"), ({ survived, cards }) => bar(survived / cards, `${survived} / ${cards}`, "good"), highest(({ survived, cards }) => survived / cards)],
    [t("Fautes", "Faults"), ({ faults }) => listed(Object.entries(faults).map(([kind, count]) => [kinds[kind], count])), highest(faultCount)],
    [t("Temps de réponse", "Time to answer"), ({ seconds_to_answer: time }) => bar(time / slowest, seconds(time)), highest(({ seconds_to_answer: time }) => -(time ?? 1e9))],
    [t("Plus longue série", "Longest run"), ({ longest_run: run }) => bar(run / longest, run, "gold"), highest((each) => each.longest_run)],
    [t("Réponses favorites", "Favourite answers"), ({ favourites }) => listed(favourites.slice(0, FAVOURITES).map(({ answer, times }) => [quoted(answer), times])), highest(({ favourites }) => favourites[0]?.times ?? 0)],
  ].filter(Boolean);

  const table = h("table");
  const show = region(table, (by) => {
    const head = ([label], index) =>
      h("th", { scope: "col", "aria-sort": index === by ? "other" : null }, h("button", { type: "button", id: `sort-${index}`, onclick: () => show(index) }, label));
    const row = (player) => h("tr", null, COLUMNS.map(([, cell], index) => (index ? h("td", null, cell(player)) : h("th", { scope: "row" }, cell(player)))));
    return [h("thead", null, h("tr", null, COLUMNS.map(head))), h("tbody", null, [...players].sort(COLUMNS[by][2]).map(row))];
  });
  show(0);
  return h("section", { class: "panel players" }, table);
}
