import { phonesPanel } from "../../laptop/phones.js";
import { winnerScreen } from "../../laptop/winner.js";
import { announce } from "../../shared/announce.js";
import { h, region, stylesheet } from "../../shared/dom.js";
import { t, unbroken } from "../../shared/i18n.js";
import { bell } from "../../shared/icons.js";
import { button } from "../../shared/keys.js";
import { playerName } from "../../shared/pawns.js";
import { question, refusal, testKnock } from "./calls.js";
import { cardPicker, written } from "./cards.js";
import { editScore, entries, showEntries, showSheet, whoWentOut } from "./corrections.js";
import { ignoreDoubleTaps } from "./double-tap.js";
import { pile, places } from "./felt.js";
import { handCounter, scoreSheet, shownHands } from "./sheet.js";

await Promise.all(["css/cards.css", "css/felt.css", "css/sheet.css", "css/table.css"].map((file) => stylesheet(import.meta.url, file)));

const ENTRIES_SHOWN = 8;

function heading({ phase, round, rounds, prompt }, player) {
  return [
    h("small", null, t(`Manche ${round} sur ${rounds}`, `Round ${round} of ${rounds}`)),
    phase === "playing" && h("h1", null, playerName(player)),
    h(phase === "playing" ? "p" : "h2", null, unbroken(prompt)),
  ];
}

function counting(table, { players, counter, sheet }) {
  const { cells, out } = sheet.at(-1);
  const tab = ({ seat, name }) =>
    button({ id: `counter-${seat}`, label: name, icon: cells[seat].points !== null && "check", class: ["small", seat === counter ? "primary" : "ghost"], onclick: () => table.act("counter", { seat }) });
  const left = players.filter(({ seat }) => seat !== out);
  return [
    left.length > 1 && h("div", { class: "row" }, left.map(tab)),
    handCounter(cells[counter], players[counter].cards, (details) => table.act("count", details, counter)),
  ];
}

function controls(table, view) {
  if (view.actions.includes("count")) return counting(table, view);
  if (view.phase !== "between") return null;
  if (view.actions.includes("play")) return testKnock(view.knock_tested);
  if (view.actions.includes("out")) return whoWentOut(view.players, (seat) => table.act("out", { seat }));
  return [button({ id: "deal", label: t("Distribuer", "Deal"), icon: "card", key: "Space", class: "primary large", onclick: () => table.act("deal") }), shownHands(view)];
}

function toolbar(table, { mode, playing, debt, actions }) {
  const act = (name, label, icon, key) => button({ id: name, label, icon, key, disabled: !actions.includes(name), onclick: () => table.act(name) });
  return [
    mode === "cards" && playing && [
      act("draw", debt ? t(`Pioche ${debt}`, `Draws ${debt}`) : t("Pioche", "Draws"), "card", "D"),
      act("pass", t("Passe", "Passes"), "skip", "Space"),
    ],
    mode !== "sheet" && (playing || actions.includes("knock")) && act("knock", t("Toc toc", "Knock"), "check", "T"),
    button({ id: "correct", label: t("Corriger", "Correct"), icon: "sliders", key: "C", disabled: !actions.includes("correct"), onclick: () => showEntries(table) }),
    playing && button({ id: "sheet", label: t("Marque", "Scores"), icon: "flag", key: "S", onclick: () => showSheet(table) }),
  ];
}

function ending(table, { players, prompt, rematch }) {
  const row = (player) => h("li", null, h("b", null, player.rank), playerName(player), h("span", null, `${player.total} pts`));
  const details = h("ol", { class: "ranking" }, [...players].sort((a, b) => a.rank - b.rank).map(row));
  return winnerScreen(table, { picture: bell(), title: unbroken(prompt), details, rematch });
}

/** A region that is given the whole view, and redrawn only when the named parts of it change. */
function part(element, keys, draw) {
  const show = region(element, draw);
  return (view) => show(Object.fromEntries(keys.map((key) => [key, view[key]])));
}

export function tableScreen(table) {
  const [middle, seats, calls, tools, end, log] = Array.from({ length: 6 }, () => h("div", { class: "contents" }));
  const [head, hands, sheet] = [h("header"), h("div", { class: "stack controls" }), h("div", { class: "sheet-well" })];
  const felt = h("div", { class: "felt" }, middle, seats);
  const picker = cardPicker((card) => table.act("play", { card: written(card) }));
  const joining = table.state.view.mode === "phones" && h("section", { class: "panel" }, phonesPanel(table));
  const going = h("div", { class: "contents" }, head, calls, hands, joining, log, picker);
  const element = h("div", { class: "knock" }, felt, sheet, h("div", { class: "knock-side" }, going, end));

  const parts = [
    part(middle, ["top", "demand", "debt", "clockwise", "stock"], pile),
    part(seats, ["players", "turn"], places),
    part(sheet, ["players", "sheet", "rounds", "mode"], (view) => scoreSheet(view, (round, seat) => editScore(table, round, seat))),
    part(head, ["phase", "round", "rounds", "prompt", "players", "turn"], (view) => heading(view, view.players[view.turn])),
    part(calls, ["refused", "ask", "waiting"], ({ refused, ask, waiting }) => [refused && refusal(table, refused), ask && question(table, ask, waiting)]),
    part(hands, ["phase", "actions", "players", "sheet", "counter", "knock_tested"], (view) => controls(table, view)),
    part(log, ["phase", "log", "mode"], (view) => view.phase === "playing" && entries(table, view.log.slice(-ENTRIES_SHOWN), view.mode)),
    part(end, ["phase", "players", "prompt", "rematch"], (view) => view.phase === "over" && ending(table, view)),
  ];
  const showTools = region(tools, (state) => toolbar(table, state));
  let said;
  ignoreDoubleTaps(element);

  function update(view) {
    const { phase, mode, debt, actions } = view;
    const playing = phase === "playing";
    for (const show of parts) show(view);
    showTools({ mode, playing, debt, actions });
    element.dataset.phase = phase;
    felt.hidden = !playing && (mode === "sheet" || view.sheet.length > 0);
    sheet.hidden = !felt.hidden;
    if (joining) joining.hidden = view.log.length > 0;
    going.hidden = phase === "over";
    picker.hidden = !actions.includes("play");
    const news = playing ? `${view.log.at(-1).text}. ${view.players[view.turn].name}, ${view.prompt}` : view.prompt;
    if (news !== said) announce((said = news));
  }
  return { element, tools, update };
}
