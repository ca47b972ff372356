import { h } from "../shared/dom.js";
import { gameModule } from "../shared/games.js";
import { t, unbroken } from "../shared/i18n.js";
import { bell, icon } from "../shared/icons.js";
import { extensions } from "./extensions.js";
import { iconOffer } from "./program.js";

/** A game's box. Its lid is games/<name>/cover.js, which exports `picture()` and `blurb`. */
function box(table, { name, title }, index) {
  const [lid, blurb] = [h("span", { class: "lid" }), h("span", { class: "blurb" })];
  gameModule(name, "cover").then((cover) => {
    if (!cover) return;
    lid.append(cover.picture());
    blurb.append(cover.blurb);
  });
  return h(
    "button",
    { type: "button", class: "box", autofocus: index === 0, onclick: () => table.send("open", { game: name }) },
    lid,
    h("strong", null, unbroken(title)),
    blurb,
    h("span", { class: "button primary" }, icon("play"), t("Jouer", "Play")),
  );
}

export function homeScreen(table) {
  const link = ({ href, label, icon: name }) => h("a", { class: "button ghost", href }, name && icon(name), label);
  return h(
    "section",
    { class: "home" },
    h("h1", null, bell(), t("À quoi on joue ?", "What shall we play?")),
    h(
      "div",
      { class: "boxes" },
      table.state.games.map((game, index) => box(table, game, index)),
    ),
    h("nav", null, extensions("homeLink").map(link), iconOffer("ghost")),
    h("p", { class: "hint" }, t("Vos voix ne quittent jamais cet ordinateur.", "Your voices never leave this laptop.")),
  );
}
