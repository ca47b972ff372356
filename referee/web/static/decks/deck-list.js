import { api } from "../shared/api.js";
import { openDialog } from "../shared/dialog.js";
import { h } from "../shared/dom.js";
import { showProblem } from "../shared/fields.js";
import { t, unbroken } from "../shared/i18n.js";
import { icon } from "../shared/icons.js";
import { button } from "../shared/keys.js";
import { importing } from "./importing.js";
import { bareLink, complain, countCards, freeName, play, printAndDownload, route } from "./saved-deck.js";

function confirmDeleting({ name, label }) {
  const dialog = openDialog(
    t(`Supprimer « ${label} » ?`, `Delete “${label}”?`),
    h("p", null, t("Vous pourrez le retrouver sous « Paquets supprimés ».", "You will be able to get it back under “Deleted decks”.")),
    h(
      "div",
      { class: "row" },
      button({ label: t("Garder", "Keep"), class: "primary", onclick: () => dialog.close() }),
      button({ label: t("Supprimer", "Delete"), icon: "trash", onclick: () => api("/decks/delete", { name }).then(() => location.reload(), complain) }),
    ),
  );
}

function deckItem(deck) {
  const { name, label, level, bundled, editable, cards, first_titles: titles, problem } = deck;
  const address = (key) => `/decks?${new URLSearchParams({ [key]: name })}`;
  const sample = `${countCards(cards)} · ${titles.join(", ")}${cards > titles.length ? "…" : ""}`;
  return h(
    "li",
    { class: "panel" },
    h(
      "div",
      null,
      h("h2", null, h("bdi", null, label), level && h("small", null, level), bundled && h("small", null, t("fourni", "bundled"))),
      h("p", { class: problem ? "caution" : "hint" }, unbroken(problem ?? sample)),
    ),
    !problem && button({ label: t("Jouer", "Play"), icon: "play", onclick: () => play(name) }),
    h("a", { class: "button opens", href: address("name") }, icon(editable ? "card" : "eye"), editable ? t("Modifier", "Edit") : t("Voir", "See")),
    !problem && [bareLink(address("copy"), "copy", t("Faire une copie", "Make a copy")), printAndDownload(name)],
    button({ label: t("Supprimer", "Delete"), icon: "trash", bare: true, disabled: bundled, onclick: () => confirmDeleting(deck) }),
  );
}

/** edit(deck) opens the editor on cards that are not saved yet. */
export function deckListScreen(list, names, edit) {
  const screen = h("section", { class: "deck-list" });
  const editAs = (name, read) => edit({ ...read, label: freeName(name, names) });
  const refuse = (error) => showProblem(screen, { text: error.message }, ways);
  const bring = importing(screen, names, (read) => editAs(read.stem, read), refuse);
  const ways = h(
    "div",
    { class: "row" },
    bring.file({ label: t("Choisir un fichier", "Choose a file"), class: "primary" }),
    bring.paste(),
    h("a", { class: "button", href: "/decks?new" }, icon("plus"), t("Écrire mes cartes", "Write my cards")),
  );
  function deleted({ file, version }) {
    const name = file.replace(/\.[^.]*$/, "");
    const onclick = () => api(route("version", { file, version })).then((read) => editAs(name, read), complain);
    return button({ label: name, icon: "undo", class: "ghost", onclick });
  }
  const ownFirst = list.decks.toSorted((a, b) => a.bundled - b.bundled);
  screen.append(
    h(
      "section",
      { class: "panel drop-zone stack" },
      h("h2", null, t("Déposez ici vos questions", "Drop your questions here")),
      h("p", { class: "hint" }, t("Un fichier Excel, LibreOffice Calc, Word, CSV ou texte. Vous verrez les cartes avant de les enregistrer.", "An Excel, LibreOffice Calc, Word, CSV or text file. You will see the cards before you save them.")),
      ways,
    ),
    h("ul", { class: "stack" }, ownFirst.map(deckItem)),
    h("details", { hidden: !list.deleted.length }, h("summary", null, t("Paquets supprimés", "Deleted decks")), h("div", { class: "row" }, list.deleted.map(deleted))),
    h("p", { class: "hint" }, t("Vos paquets sont des fichiers texte, dans ", "Your decks are text files, in "), list.folder),
  );
  return screen;
}
