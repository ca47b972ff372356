// The review of one game. A cursor runs through it, and the card, the board and the chosen call follow.
import { announce, toast } from "../shared/announce.js";
import { api } from "../shared/api.js";
import { h, region } from "../shared/dom.js";
import { gameModule } from "../shared/games.js";
import { t, unbroken } from "../shared/i18n.js";
import { button } from "../shared/keys.js";
import { boardPanel } from "./board.js";
import { chapterPanel } from "./chapter.js";
import { askWhichFault, offerExports } from "./dialogs.js";
import { disputePanel } from "./dispute.js";
import { caution } from "./opinion.js";
import { callList, timeline } from "./overview.js";
import { isPlaying, LONGEST_PLAY_S, play, stop } from "./player.js";
import { dateOf, routeOf, whoPlayed } from "./game-list.js";
import { clock, describe } from "./words.js";

const ANY_FAULT = [[null, t("Une faute", "A fault")]];
const CARD_STEPS = [t("Carte précédente", "Previous card"), t("Carte suivante", "Next card")];

function markCurrent(list, id) {
  list.querySelector("[aria-current]")?.removeAttribute("aria-current");
  const item = document.getElementById(id);
  item?.setAttribute("aria-current", true);
  return item;
}

export async function gameScreen(main, id, entitle) {
  const route = routeOf(id);
  let game = await api(route);
  entitle([unbroken(game.title), whoPlayed(game), dateOf(game)].join(" · "));
  if (!game.chapters.length) throw new Error(t("Rien n'a été joué dans cette partie.", "Nothing was played in this game."));
  const own = game.players.length ? await gameModule(game.game, "review") : null; // a judged recording has no board
  const board = own && boardPanel(route, game.view, own);
  const steps = own?.chapterSteps ?? CARD_STEPS;
  let [cursor, chapter, chosen, dispute] = [0, null, null, null];

  const card = chapterPanel(route, (time) => seek(time, chapter));
  const strip = h("nav", { class: "timeline", "aria-label": t("Déroulé de la partie", "Timeline") });
  const calls = h("ol", { class: "panel calls", "aria-label": t("Décisions", "Calls") });
  const [callPanel, tools] = [h("section", { class: "panel", "aria-label": t("Décision", "Call") }), h("footer", { class: "tools" })];
  const result = h("p", { class: "result", role: "status" });
  const showResult = region(result, (text, change) => [text && h("strong", null, unbroken(text)), change && h("span", null, unbroken(change))]);
  const showStrip = region(strip, (parts) => timeline(parts, openChapter, choose));
  const showCalls = region(calls, (moments) => callList(moments, choose));
  const showTools = region(tools, toolbar);

  const chapterAt = (time) => Math.max(0, game.chapters.findLastIndex(({ start }) => start <= time));

  /** The call before or after the chosen one, or else the cursor. */
  function neighbour(by) {
    if (chosen) return game.moments[game.moments.indexOf(chosen) + by];
    return by > 0 ? game.moments.find(({ start }) => start >= cursor) : game.moments.findLast(({ start }) => start < cursor);
  }

  function toolbar(playing, hasCall, hasChapter) {
    const step = (name, label, icon, key, enabled, onclick) => button({ id: name, label, icon, key, class: "ghost", disabled: !enabled, onclick });
    return [
      button({ id: "play", label: playing ? t("Arrêter", "Stop") : t("Écouter", "Play"), icon: playing ? "pause" : "play", key: "Space", class: "primary", onclick: playOn }),
      step("previous-call", t("Décision précédente", "Previous call"), null, "ArrowLeft", hasCall[0], () => choose(neighbour(-1))),
      step("next-call", t("Décision suivante", "Next call"), null, "ArrowRight", hasCall[1], () => choose(neighbour(1))),
      step("previous-chapter", steps[0], null, "P", hasChapter[0], () => openChapter(chapter - 1)),
      step("next-chapter", steps[1], null, "S", hasChapter[1], () => openChapter(chapter + 1)),
      step("missed", t("Faute oubliée", "Missed fault"), "flag", "F", true, addFault),
      step("export", t("Exporter", "Export"), null, "E", true, () => offerExports(route, id, chosen)),
    ];
  }

  function point(time, index = chapter) {
    cursor = time;
    if (index !== chapter) {
      chapter = index;
      card.show(game.chapters[index], game);
      markCurrent(strip, `chapter-${index}`);
    }
    card.point(time);
    board?.showAt(time);
    refreshTools();
  }

  function refreshTools() {
    const sides = [-1, 1];
    showTools(isPlaying(), sides.map((by) => Boolean(neighbour(by))), sides.map((by) => chapter + by in game.chapters));
  }

  function seek(time, index) {
    stop();
    showCall(null);
    point(time, index);
  }

  function openChapter(index) {
    seek(game.chapters[index].start, index);
    announce(game.chapters[index].title);
  }

  function choose(moment) {
    stop();
    showCall(game.moments.find((each) => each.id === moment.id));
    point(moment.start, chapterAt(moment.start));
    announce(`${clock(moment.start)}, ${describe(moment)}. ${moment.rule}`);
  }

  function showCall(moment) {
    chosen = moment;
    const focused = callPanel.contains(document.activeElement);
    const recogniser = game.engine && `${game.engine} ${game.model}`;
    const settle = (name) => rule({ name, moment: moment.id });
    dispute = moment && disputePanel(moment, { path: `${route}/calls/${moment.id}`, recogniser, listen, rule: settle });
    const hint = t(
      "Placez le curseur sur un mot pour l'écouter ou y ajouter une faute. Les flèches ← et → vont d'une décision à l'autre.",
      "Put the cursor on a word to hear it, or to add a fault there. The arrows ← and → go from call to call.",
    );
    callPanel.replaceChildren(dispute?.element ?? h("p", { class: "hint" }, hint));
    if (focused) dispute?.element.focus();
    const item = markCurrent(calls, `call-${moment?.id}`);
    if (item) calls.scrollTop = item.offsetTop - calls.clientHeight / 2;
  }

  /** With `back`, the cursor returns there at the end. */
  function listen({ start, end }, speed, back = chosen?.start) {
    play({ clip: `${route}/clip?start=${start}&end=${end}`, start, end, speed }, (time) => {
      dispute?.point(time);
      point(time ?? back ?? cursor);
    });
    refreshTools();
  }

  function playOn() {
    if (isPlaying()) return stop();
    const { start, end } = game.chapters[chapter];
    const from = cursor > end - 0.1 ? start : cursor;
    listen({ start: from, end: Math.min(end, from + LONGEST_PLAY_S) }, 1, null);
  }

  function addFault() {
    stop();
    const at = cursor;
    askWhichFault(at, own?.faults(game.speech) ?? ANY_FAULT, (fault) => rule({ name: "missed", at, fault }));
  }

  async function rule(ruling) {
    stop();
    const known = new Set(game.moments.map((moment) => moment.id));
    try {
      game = await api(`${route}/rule`, ruling);
    } catch (error) {
      return toast(error.message);
    }
    lay(game.moments.find((moment) => (ruling.name === "missed" ? !known.has(moment.id) : moment.id === ruling.moment)));
    board?.showLatest(game.view);
  }

  function lay(moment) {
    const { chapters, moments, seconds } = game;
    showStrip({ chapters, moments, seconds });
    showCalls(moments);
    showResult(game.result, game.change);
    chapter = null;
    if (moment) choose(moment);
    else openChapter(chapterAt(cursor));
  }

  main.replaceChildren(
    ...game.warnings.map(caution),
    strip,
    h("div", { class: "game-review" }, h("div", { class: "stack" }, card.element, callPanel), h("aside", { class: "stack" }, board?.element, game.result && result, calls)),
    tools,
  );
  const asked = new URLSearchParams(location.search).get("call");
  lay(game.moments.find((moment) => String(moment.id) === asked) ?? game.moments[0]);
}
