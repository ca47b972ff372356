// The travel rule has no board: each player collects cards.
import { h, region } from "../../../shared/dom.js";
import { bell } from "../../../shared/icons.js";
import { playerName } from "../../../shared/pawns.js";

export function hands({ players, goal }) {
  const element = h("ul", { class: "hands panel" });
  const slot = (won) => h("i", { class: won && "won" }, won && bell());
  const row = (player) =>
    h(
      "li",
      { class: player.colour, "data-seat": player.seat, "data-square": player.square },
      playerName(player),
      h("strong", null, player.square, h("small", null, ` / ${goal}`)),
      h(
        "span",
        { class: "slots", "aria-hidden": true },
        Array.from({ length: goal }, (_, card) => slot(card < player.square)),
      ),
    );
  const update = region(element, (now) => now.map(row));
  update(players);
  return { element, update };
}
