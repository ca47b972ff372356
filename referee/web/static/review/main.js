// The page of recorded games: their list or, with ?game=ID, the review of one.
import { h } from "../shared/dom.js";
import { t } from "../shared/i18n.js";
import { bell, icon } from "../shared/icons.js";
import { gameScreen } from "./game.js";
import { caution } from "./opinion.js";
import { gameListScreen } from "./game-list.js";

const id = new URLSearchParams(location.search).get("game");
const link = (href, picture, label) => h("a", { class: "button ghost", href }, icon(picture), h("span", null, label));
const [heading, main] = [h("h1"), h("main", { class: "review" })];

document.body.prepend(
  h(
    "header",
    { class: "top-bar" },
    h("span", { class: "brand" }, bell(), "referee"),
    heading,
    h("nav", null, id && link("/review", "back", t("Toutes les parties", "All games")), link("/", "home", t("Jouer", "Play"))),
  ),
  main,
);

function entitle(title) {
  heading.textContent = title;
  document.title = `${title} · referee`;
}

entitle(t("Parties enregistrées", "Recorded games"));
(id ? gameScreen(main, id, entitle) : gameListScreen(main)).catch((error) =>
  main.replaceChildren(h("section", { class: "panel game-list", role: "alert" }, caution(error.message))),
);
