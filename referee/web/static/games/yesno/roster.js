// The players, with their pawns, their helping hands and who reads first.
import { playerList } from "../../laptop/players.js";
import { h } from "../../shared/dom.js";
import { checkbox, select } from "../../shared/fields.js";
import { t } from "../../shared/i18n.js";
import { button } from "../../shared/keys.js";
import { COLOURS, pawn, pawnName } from "../../shared/pawns.js";
import { helpingHand } from "./helping-hand.js";

/** refresh() is for after any edit of the set-up, since the rules can change what a row says. `otherWay` is a button. */
export function roster(setup, changed, otherWay) {
  const { list, addButton, players, seated, nameOf, edit, draw } = playerList(setup.players, { most: COLOURS.length, fewest: 1, row, changed });
  const hands = new Map();
  const firstReader = h("div", { class: "contents" });
  let reader = players[setup.first_reader ?? 0];

  function nextColour(player) {
    const wanted = COLOURS[(COLOURS.indexOf(player.colour) + 1) % COLOURS.length];
    const holder = players.find(({ colour }) => colour === wanted);
    if (holder) holder.colour = player.colour;
    player.colour = wanted;
    return `colour-${players.indexOf(player)}`;
  }

  function row(player, { seat, who, input, tool, moves }) {
    player.colour ??= COLOURS.find((free) => players.every(({ colour }) => colour !== free));
    if (!hands.has(player)) hands.set(player, helpingHand(player, setup.rules));
    const hand = hands.get(player);
    const help = () => hand.open(nameOf(player), changed);
    input.addEventListener("blur", hand.named);
    const label = t(`Changer de pion (${who} : ${pawnName(player.colour)})`, `Change the pawn (${who}: ${pawnName(player.colour)})`);
    const onclick = () => edit(() => nextColour(player));
    return [
      h("button", { type: "button", id: `colour-${seat}`, class: "pawn-pick", title: label, "aria-label": label, onclick }, pawn(player.colour)),
      input,
      h(
        "span",
        { class: "ticks" },
        checkbox(t("Enfant", "Child"), player.child, (child) => changed((player.child = child)), { id: `child-${seat}` }),
        checkbox(t("Ne lit pas", "Does not read"), player.non_reader, (on) => changed((player.non_reader = on)), { id: `non-reader-${seat}`, class: "non-reader" }),
      ),
      h("span", { class: "row-tools" }, tool("handicap", t("Coup de pouce", "Helping hand"), "sliders", help), moves),
      h("button", { type: "button", class: "helped", onclick: help }),
    ];
  }

  const alone = button({
    id: "solo",
    label: t("Jouer en solo", "Play alone"),
    icon: "speaker",
    title: t("L'arbitre pose les questions.", "The referee asks the questions."),
    onclick: () => edit(() => (players.splice(1), "name-0")),
  });

  function refresh() {
    const solo = seated().length === 1;
    alone.hidden = firstReader.hidden = solo;
    for (const tick of list.querySelectorAll(".non-reader")) tick.closest("label").hidden = solo || setup.read_aloud;
    list.querySelectorAll(".helped").forEach((badge, seat) => (badge.textContent = hands.get(players[seat]).summary()));
    if (!players.includes(reader)) reader = players[0];
    if (firstReader.contains(document.activeElement)) return;
    const options = seated().map((player) => [player, nameOf(player)]);
    firstReader.replaceChildren(select(setup.read_aloud ? t("Répond en premier", "Answers first") : t("Lit en premier", "Reads first"), options, reader, (player) => changed((reader = player))));
  }

  draw();
  refresh();
  const order = t("dans le sens des aiguilles d'une montre", "clockwise round the table");
  const title = h("h2", null, t("Les joueurs", "The players"), h("small", null, order));
  return {
    element: h("section", { class: "panel stack" }, title, list, h("div", { class: "roster-foot" }, addButton, alone, otherWay, firstReader)),
    refresh,
    read: () => ({
      players: seated().map((player) => ({ ...player, ...hands.get(player)?.read(), name: nameOf(player) })),
      first_reader: Math.max(players.indexOf(reader), 0),
    }),
  };
}
