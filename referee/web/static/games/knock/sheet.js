// The score sheet, and the counting of a hand.
import { h } from "../../shared/dom.js";
import { t } from "../../shared/i18n.js";
import { button } from "../../shared/keys.js";
import { playerName } from "../../shared/pawns.js";
import { cardButton, face, rankPicker, written } from "./cards.js";

const ordinal = (rank) => t(rank === 1 ? "1er" : `${rank}e`, rank + (["st", "nd", "rd"][rank - 1] ?? "th"));

/** With `edit(round, seat)`, a score is a button. */
export function scoreSheet({ players, sheet, rounds, mode }, edit) {
  function cell(index, { seat, name }) {
    const line = sheet[index];
    if (!line) return h("td");
    const { points, cards } = line.cells[seat];
    const [out, shown, title] = [line.out === seat, points ?? "…", cards.map((card) => card.name).join(", ")];
    const label = t(`${shown} : corriger la manche ${index + 1} de ${name}`, `${shown}: correct round ${index + 1} for ${name}`);
    const [figure, editable] = [h("span", null, shown), edit && !(out && mode === "phones")];
    return h("td", { class: out && "went-out" }, editable ? h("button", { type: "button", id: `score-${index}-${seat}`, title, "aria-label": label, onclick: () => edit(index, seat) }, figure) : figure);
  }
  const row = (head, cells, attributes) => h("tr", attributes, h("th", { scope: "row" }, head), cells);
  const lines = Array.from({ length: Math.max(sheet.length, Math.min(rounds, 10)) }, (_, index) => row(index + 1, players.map((player) => cell(index, player))));
  const ranked = players.some(({ total }) => total > 0);
  const standing = ({ seat, total, rank }) =>
    h("td", { class: ranked && rank === 1 && "leads" }, h("strong", { "data-total": seat }, total), ranked && h("small", null, ordinal(rank)));
  return h(
    "div",
    { class: "score-sheet", tabindex: 0, vars: { players: players.length } },
    h(
      "table",
      { "aria-label": t("Feuille de marque", "Score sheet") },
      h("thead", null, h("tr", null, h("td"), players.map((player) => h("th", { scope: "col", title: player.name }, playerName(player))))),
      h("tbody", null, lines),
      h("tfoot", null, row("=", players.map(standing))),
    ),
  );
}

/** What the hands held at the end of a dealt round. */
export function shownHands({ players, sheet }) {
  const row = ({ cards, points }, seat) => cards.length > 0 && h("li", null, playerName(players[seat]), h("span", null, cards.map(face)), h("strong", null, points));
  return sheet.length > 0 && h("ul", { class: "shown-hands" }, sheet.at(-1).cells.map(row));
}

/**
 * `count(details)` sends the action for this player's hand. Tapping a card that was entered takes it back.
 * Only "C'est tout" ends it, since it may hold more than the `expected` cards.
 */
export function handCounter({ cards, so_far: soFar }, expected, count) {
  const without = (index) => cards.filter((_, other) => other !== index).map(written).join(",");
  const entered = (card, index) => cardButton(card, () => count({ cards: without(index), afresh: true, done: false }), { title: t("Retirer", "Remove") });
  const hint = expected ? t(`${expected} à compter`, `${expected} to count`) : t("Dites ou touchez les cartes", "Say or tap the cards");
  return [
    h("div", { class: "counted" }, h("div", null, cards.length ? cards.map(entered) : h("span", { class: "hint" }, hint)), h("output", null, soFar)),
    rankPicker((card) => count({ cards: written(card), done: false })),
    button({ id: "counted", label: t("C'est tout", "That is all"), icon: "check", key: "Space", class: "primary", disabled: !cards.length, onclick: () => count({ done: true }) }),
  ];
}
