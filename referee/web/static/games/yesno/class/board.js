// A class's board, to be read from the back of the room: a lane for each team, or a tile for each player.
import { h, setVars } from "../../../shared/dom.js";
import { pawn, playerName } from "../../../shared/pawns.js";

const MOST_SQUARES_DRAWN = 24;

const lane = ({ name, colour }) => [
  h("strong", { vars: { letters: name.length } }, name),
  h("b"),
  h("span", { class: "squares", "aria-hidden": true }, pawn(colour)),
];

const tile = ({ name }) => [playerName({ name }), h("b")];

/** The board of a view, as {element, update(view)}. */
export function classBoard(view) {
  const { pawns, in_teams: inTeams } = view.classroom;
  const columns = inTeams ? 1 : Math.ceil(Math.sqrt(pawns.length / 2.5));
  const items = pawns.map((each) => h("li", { class: each.colour, "data-seat": each.seat }, (inTeams ? lane : tile)(each)));
  const element = h(
    "ul",
    { class: ["class-board", inTeams ? "lanes" : "tiles"], vars: { columns, rows: Math.ceil(pawns.length / columns) } },
    items,
  );

  function update({ classroom, goal }) {
    setVars(element, { goal });
    element.classList.toggle("long", goal > MOST_SQUARES_DRAWN);
    classroom.pawns.forEach(({ square, role, absent, done }, index) => {
      const item = items[index];
      setVars(item, { square });
      item.dataset.square = item.querySelector("b").textContent = square;
      item.ariaCurrent = role === "answerer";
      item.classList.toggle("absent", absent);
      item.classList.toggle("done", done);
    });
  }
  update(view);
  return { element, update };
}
