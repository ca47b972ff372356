// The page of decks: their list or, with ?name=, ?copy= or ?new, the editor.
import { api } from "../shared/api.js";
import { h } from "../shared/dom.js";
import { t, unbroken } from "../shared/i18n.js";
import { bell, icon } from "../shared/icons.js";
import { editorScreen } from "./editor.js";
import { deckListScreen } from "./deck-list.js";
import { copyName, route } from "./saved-deck.js";

const title = t("Mes cartes", "My cards");
const link = (href, picture, label) => h("a", { class: "button ghost", href }, icon(picture), h("span", null, label));
const [back, main] = [link("/decks", "back", t("Tous les paquets", "All decks")), h("main", { class: "decks" })];

document.title = `${title} · referee`;
document.body.prepend(
  h("header", { class: "top-bar" }, h("span", { class: "brand" }, bell(), "referee"), h("h1", null, title), h("nav", null, back, link("/", "home", t("Jouer", "Play")))),
  main,
);

function show(screen) {
  back.hidden = !location.search;
  main.replaceChildren(screen);
  scrollTo(0, 0);
  main.querySelector("[autofocus]")?.focus();
}

async function firstScreen() {
  const asked = new URLSearchParams(location.search);
  const name = asked.get("name") ?? asked.get("copy");
  const [names, deck] = await Promise.all([api("/decks/names"), name !== null && api(route("open", { name }))]);
  const edit = (given) => editorScreen({ editable: true, ...given }, names);
  if (asked.has("name")) return edit({ ...deck, opened: { name, stamp: deck.stamp } });
  if (deck) return edit({ ...deck, label: copyName(deck.label, names), editable: true });
  if (asked.has("new")) return edit({ label: "", cards: [] });
  return deckListScreen(await api("/decks/list"), names, (read) => {
    history.pushState(null, "", "?new");
    show(edit(read));
  });
}

addEventListener("popstate", () => location.reload());
firstScreen().then(show, (error) => show(h("p", { class: "caution", role: "alert" }, icon("warning"), unbroken(error.message))));
