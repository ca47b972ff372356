// The set-up of a class: its players, their teams, and who is away today.
import { h, region } from "../../../shared/dom.js";
import { select } from "../../../shared/fields.js";
import { t } from "../../../shared/i18n.js";
import { button } from "../../../shared/keys.js";
import { COLOURS, pawn } from "../../../shared/pawns.js";
import { classList } from "./list.js";

const TEAM_NAMES = [
  t("Équipe rouge", "Red team"),
  t("Équipe bleue", "Blue team"),
  t("Équipe verte", "Green team"),
  t("Équipe jaune", "Yellow team"),
  t("Équipe violette", "Purple team"),
  t("Équipe orange", "Orange team"),
];

const upTo = (last) => Array.from({ length: last }, (_, index) => index + 1);

/** `classroom` is edited in place. `saved` holds names, or objects with a name. */
export function classRoster(classroom, saved, choices, changed, otherWay) {
  let players = saved.map((entry) => (typeof entry === "string" ? { name: entry } : entry));
  if (!Array.isArray(classroom.teams)) classroom.teams = TEAM_NAMES.slice(0, classroom.teams);
  const members = (team) => players.filter((player) => player.team === team);

  /** Whoever has no team joins the smallest. */
  function deal() {
    const teams = classroom.teams.map((_, team) => team);
    for (const player of players) {
      if (!teams.includes(player.team)) player.team = [...teams].sort((a, b) => members(a).length - members(b).length)[0] ?? null;
    }
    draw();
  }
  const edited = () => changed(deal());

  function named(names) {
    players = names.map((name) => players.find((player) => player.name === name) ?? { name });
    edited();
  }

  function makeTeams(count) {
    classroom.teams = TEAM_NAMES.slice(0, count).map((usual, team) => classroom.teams[team] ?? usual);
    for (const player of players) player.team = null;
    edited();
  }

  function shuffle() {
    const drawn = players.map((player) => [Math.random(), player]).sort(([a], [b]) => a - b);
    drawn.forEach(([, player], place) => (player.team = place % classroom.teams.length));
    edited();
  }

  function chip(player) {
    const seat = players.indexOf(player);
    const move = t(`Changer ${player.name} d'équipe`, `Move ${player.name} to another team`);
    return h(
      "li",
      { class: "pupil" },
      h("button", { type: "button", id: `absent-${seat}`, "aria-pressed": Boolean(player.absent), onclick: () => edited((player.absent = !player.absent)) }, player.name),
      classroom.teams.length > 0 &&
        button({ id: `team-${seat}`, label: move, icon: "forward", bare: true, class: "quiet", onclick: () => edited((player.team = (player.team + 1) % classroom.teams.length)) }),
    );
  }

  function teamColumn(name, team) {
    const oninput = ({ target }) => changed((classroom.teams[team] = target.value.trim() || TEAM_NAMES[team]));
    const title = h("input", { type: "text", value: name, maxlength: choices.longest_name, "aria-label": t(`Nom de l'équipe ${team + 1}`, `Name of team ${team + 1}`), oninput });
    return h("section", { class: COLOURS[team] }, h("header", null, pawn(COLOURS[team]), title), h("ul", { class: "pupils" }, members(team).map(chip)));
  }

  const [count, groups] = [h("small"), h("div", { class: "teams" })];
  const mix = button({ id: "shuffle", label: t("Tirer au sort", "Draw lots"), icon: "undo", onclick: shuffle });
  const showGroups = region(groups, () =>
    players.length > 0 && [
      classroom.teams.length ? classroom.teams.map(teamColumn) : h("ul", { class: "pupils" }, players.map(chip)),
      h("p", { class: "hint" }, t("Un absent ? Cliquez sur son nom.", "Someone away? Click their name.")),
    ],
  );
  function draw() {
    showGroups(players, classroom.teams.length);
    count.textContent = t(`${players.length} sur ${choices.most_players} au plus`, `${players.length} of ${choices.most_players} at most`);
    mix.hidden = !classroom.teams.length;
  }

  const list = classList(classroom, players.map(({ name }) => name), choices, named, changed);
  const teamCounts = [[0, t("Chacun pour soi", "Each alone")], ...upTo(COLOURS.length).slice(1).map((n) => [n, t(`${n} équipes`, `${n} teams`)])];
  const rounds = upTo(choices.most_rounds).map((n) => [n, t(`${n} fois`, n > 1 ? `${n} times` : "Once")]);
  const ways = h(
    "div",
    { class: "class-row" },
    select(t("Équipes", "Teams"), teamCounts, classroom.teams.length, makeTeams, { id: "teams", "data-field": "teams" }),
    select(t("Chacun répond", "Each answers"), rounds, classroom.rounds, (n) => changed((classroom.rounds = n)), { id: "rounds" }),
    mix,
  );
  deal();
  return {
    element: h("section", { class: "panel stack class-panel" }, h("h2", null, t("Les joueurs", "The players"), count), list.element, ways, groups, otherWay),
    settled: list.settled,
    remember: list.remember,
    read: () => ({ players, classroom, first_reader: 0 }),
  };
}
