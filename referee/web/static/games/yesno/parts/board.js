import { setVars, svg } from "../../../shared/dom.js";
import { t } from "../../../shared/i18n.js";
import { pawnName, pawnShape } from "../../../shared/pawns.js";
import { CENTRE, FIELD, layOut, polar } from "./geometry.js";

const RIM = 464; // where the names run
const RAYS = 32;
const SMALLEST_LETTERED = 30; // a DRING square under this radius has a bell and no word

let boards = 0;

const point = ({ x, y }) => `${x.toFixed(1)} ${y.toFixed(1)}`;

const arc = (radius, from, to) =>
  `M${point(polar(radius, from))}A${radius} ${radius} 0 0 ${to > from ? 1 : 0} ${point(polar(radius, to))}`;

const bell = (size, rise = 0) =>
  svg("image", { href: "/static/icon.svg", x: -size / 2, y: -size / 2 - rise, width: size, height: size });

function rays() {
  const ray = (_, index) => {
    const edge = (side) => point(polar(FIELD, (2 * Math.PI * (index + side)) / RAYS));
    return `M0 0L${edge(0)}L${edge(0.5)}z`;
  };
  return svg("path", { class: "rays", d: Array.from({ length: RAYS }, ray).join("") });
}

function nameplate({ name, colour }, angle, players, id) {
  const half = Math.PI / players - 0.085;
  const upright = Math.sin(angle) > 0.01 ? -1 : 1; // along the bottom, letters run the other way round
  const size = Math.min(46, (2 * half * RIM) / (0.62 * [...name].length));
  return svg(
    "g",
    { class: ["nameplate", colour] },
    svg("path", { id, d: arc(RIM, angle - upright * half, angle + upright * half) }),
    svg("text", { "font-size": size, dy: size * 0.34 }, svg("textPath", { href: `#${id}`, startOffset: "50%" }, name)),
  );
}

function square(kind, index, at, radius) {
  const lettered = radius >= SMALLEST_LETTERED;
  return svg(
    "g",
    { class: ["square", kind === "D" && "dring", index === 0 && "start"], transform: `translate(${point(at)})` },
    svg("circle", { r: radius * 0.92 }),
    kind === "D"
      ? [
          bell(radius * (lettered ? 1.2 : 1.5), radius * (lettered ? 0.2 : 0.04)),
          lettered && svg("text", { y: radius * 0.55, "font-size": radius * 0.38 }, t("DRING", "DING")),
        ]
      : index > 0 && svg("text", { y: radius * 0.28, "font-size": radius * 0.8 }, index),
  );
}

/** One square on its own, as the rules show it. */
export const loneSquare = (kind) =>
  svg("svg", { class: "board track blue", viewBox: "-42 -42 84 84" }, square(kind, 1, { x: 0, y: 0 }, 40));

function track({ colour }, { path, squares }, kinds, radius) {
  const d = `M${path.map(point).join("L")}`;
  return svg(
    "g",
    { class: ["track", colour] },
    svg("path", { class: "ribbon", d, "stroke-width": radius * 1.5 }),
    squares.map((at, index) => square(kinds[index], index, at, radius)),
  );
}

/** A pawn hides its square, so it wears the word while it stands on DRING. */
const dringTag = () =>
  svg(
    "g",
    { class: "dring-tag" },
    svg("rect", { x: -44, y: 26, width: 88, height: 29, rx: 14 }),
    svg("text", { y: 48, "font-size": 22 }, t("DRING", "DING")),
  );

/** The board of a view, as {element, update(players)}. */
export function board({ players, track: kinds, goal }) {
  const { radius, tracks } = layOut(players.length, goal);
  const scale = Math.max(radius / 40, 0.72);
  const pawns = players.map(({ colour, seat }) =>
    svg(
      "g",
      { class: "piece", "data-seat": seat },
      svg("g", { transform: `scale(${scale}) translate(0 -2)` }, pawnShape(colour), dringTag()),
    ),
  );
  const id = `board-${++boards}`;
  const element = svg(
    "svg",
    { class: "board", viewBox: "-504 -504 1008 1018", role: "img" },
    svg("circle", { class: "edge", r: 500, cy: 12 }),
    svg("circle", { class: "face", r: 500 }),
    rays(),
    players.map((player, seat) => nameplate(player, tracks[seat].angle, players.length, `${id}-${seat}`)),
    players.map((player, seat) => track(player, tracks[seat], kinds, radius)),
    svg("circle", { class: "centre", r: CENTRE }),
    svg("circle", { class: "studs", r: CENTRE - 12, pathLength: 24 }),
    bell(CENTRE * 1.4, 4),
    pawns,
  );

  function update(now) {
    now.forEach((player, seat) => {
      const at = tracks[seat].squares[player.square] ?? { x: 0, y: 0 };
      setVars(pawns[seat], { x: `${at.x}px`, y: `${at.y}px` });
      pawns[seat].dataset.square = player.square;
      pawns[seat].classList.toggle("on-dring", Boolean(player.on_dring));
    });
    element.setAttribute("aria-label", now.map((player) => describe(player, goal)).join(" "));
  }
  update(players);
  return { element, update };
}

function describe({ name, colour, square: index, on_dring: onDring }, goal) {
  const where = t(`case ${index} sur ${goal}`, `square ${index} of ${goal}`);
  return `${name} (${pawnName(colour)}), ${where}${onDring ? t(", DRING", ", DING") : ""}.`;
}
