// The set-up screen of any game. games/<name>/setup.js exports setupForm(saved, changed, table), which returns
// {element, read()}: `saved` is the last set-up (maybe partial), `changed()` is called after each edit, and `read()`
// gives the set-up as Game.start takes it. Its "players" are names, or objects with a name. It may also have
// `settled()`, a promise that the last edit is in `read()`, and `started()`, called once the game has begun.
import { h } from "../shared/dom.js";
import { clearProblem, showProblem } from "../shared/fields.js";
import { t } from "../shared/i18n.js";
import { button } from "../shared/keys.js";
import { howToPlay } from "./how-to-play.js";
import { phonesPanel } from "./phones.js";
import { soundPanel } from "./sound.js";
import { speechChoice } from "./speech-choice.js";
import { upgradePanel } from "./upgrade.js";

const DRAFT_MS = 200;

export function setupScreen(table, { setupForm }) {
  const { opened: game, games, setup } = table.state;
  let timer;
  function keepDraft() {
    timer = clearTimeout(timer);
    table.send("draft", { game, setup: form.read() });
  }
  function changed() {
    clearProblem(screen);
    clearTimeout(timer);
    timer = setTimeout(keepDraft, DRAFT_MS);
  }
  const form = setupForm(structuredClone(setup), changed, table);
  keepDraft();

  async function start() {
    await form.settled?.();
    keepDraft();
    const refusal = await table.request("start", { game, setup: form.read() });
    if (refusal) showProblem(screen, refusal, screen.firstChild);
    else form.started?.();
  }
  const side = (title, panel) => h("section", { class: "panel" }, h("h2", null, title), panel(table));
  // Not a <form>, where Enter in any field would start the game.
  const screen = h(
    "section",
    { class: "setup", onfocusout: () => timer && keepDraft() },
    h(
      "header",
      null,
      button({
        label: t("Autres jeux", "Other games"),
        icon: "back",
        bare: true,
        class: "ghost",
        onclick: () => table.send("open"),
      }),
      h("h1", null, games.find(({ name }) => name === game).title),
      howToPlay(table),
      button({
        id: "start",
        label: t("C'est parti !", "Let's play!"),
        icon: "play",
        class: "primary large",
        onclick: start,
      }),
    ),
    upgradePanel(table),
    form.element,
    h("aside", null, h("section", { class: "panel" }, speechChoice(table, keepDraft)), side(t("Son", "Sound"), soundPanel), side(t("Téléphones", "Phones"), phonesPanel)),
  );
  return screen;
}
