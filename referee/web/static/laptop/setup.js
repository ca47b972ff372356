// The set-up screen of any game. games/<name>/setup.js exports setupForm(saved, changed), which returns
// {element, read()}: `saved` is the last set-up (maybe partial), `changed()` is called after each edit, and `read()`
// gives the set-up as Game.start takes it. Its "players" are names, or objects with a name.
import { h } from "../shared/dom.js";
import { t } from "../shared/i18n.js";
import { button } from "../shared/keys.js";
import { phonesPanel } from "./phones.js";
import { soundPanel } from "./sound.js";
import { upgradePanel } from "./upgrade.js";

const DRAFT_MS = 200;

export function setupScreen(table, { setupForm }) {
  const { opened: game, games, setup } = table.state;
  let timer;
  const changed = () => {
    clearTimeout(timer);
    timer = setTimeout(() => table.send("draft", { game, setup: form.read() }), DRAFT_MS);
  };
  const form = setupForm(structuredClone(setup), changed);
  changed();

  const onsubmit = (event) => {
    event.preventDefault();
    clearTimeout(timer);
    table.send("start", { game, setup: form.read() });
  };
  const side = (title, panel) => h("section", { class: "panel" }, h("h2", null, title), panel(table));
  const screen = h(
    "form",
    { class: "setup", onsubmit },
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
      button({
        id: "start",
        type: "submit",
        label: t("C'est parti !", "Let's play!"),
        icon: "play",
        class: "primary large",
      }),
    ),
    upgradePanel(table),
    form.element,
    h("aside", null, side(t("Son", "Sound"), soundPanel), side(t("Téléphones", "Phones"), phonesPanel)),
  );
  // A field that is refused while folded away could not show why.
  screen.addEventListener("invalid", (event) => event.target.closest("details")?.setAttribute("open", ""), true);
  return screen;
}
