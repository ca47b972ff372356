// The rules of any game, on one screen. games/<name>/rules.js exports rules(state), which returns
// {aim, points}: one sentence, then a few [picture, title, text].
import { openDialog } from "../shared/dialog.js";
import { h } from "../shared/dom.js";
import { gameModule } from "../shared/games.js";
import { t } from "../shared/i18n.js";
import { button } from "../shared/keys.js";

const TITLE = t("Comment jouer", "How to play");

async function explain({ state }) {
  const module = await gameModule(state.playing ?? state.opened, "rules");
  if (!module || document.querySelector(".how-to-play")) return;
  const { aim, points } = module.rules(state);
  const point = ([picture, title, text]) =>
    h("li", null, h("span", { class: "picture", "aria-hidden": true }, picture), h("strong", null, title), h("p", null, text));
  openDialog(TITLE, h("p", { class: "aim" }, aim), h("ul", null, points.map(point))).classList.add("how-to-play");
}

export const howToPlay = (table) =>
  button({ label: TITLE, icon: "help", class: "ghost", "aria-keyshortcuts": "?", onclick: () => explain(table) });
