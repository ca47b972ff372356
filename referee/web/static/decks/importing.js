// The ways in for cards that are written elsewhere: a file, chosen or dropped, and pasted text. Nothing is saved here.
import { api } from "../shared/api.js";
import { openDialog } from "../shared/dialog.js";
import { h } from "../shared/dom.js";
import { showProblem } from "../shared/fields.js";
import { t } from "../shared/i18n.js";
import { button } from "../shared/keys.js";
import { speech } from "../shared/speech.js";
import { route } from "./saved-deck.js";

const ACCEPTED = ".txt,.csv,.tsv,.xlsx,.ods,.docx";
const PASTED = t("Le texte collé", "The pasted text");

/**
 * Buttons for `screen`, which also takes what is dropped or pasted anywhere on the page.
 * take({cards, notes, more_notes, source}) is given what was understood, and refuse(error) why nothing was.
 */
export function importing(screen, { largest_file: largest }, take, refuse) {
  async function read(blob) {
    const file = blob.name ?? PASTED;
    if (blob.size > largest) {
      const limit = largest / 1e6;
      throw new Error(t(`${file} est trop gros : la limite est de ${limit} Mo.`, `${file} is too large: the limit is ${limit} MB.`));
    }
    const bytes = await blob.arrayBuffer().catch(() => {
      throw new Error(t(`${file} ne s'ouvre pas. Est-ce un dossier ?`, `${file} cannot be opened. Is it a folder?`));
    });
    return { ...(await api(route("read", { file }), new Blob([bytes]))), source: file, stem: blob.name?.replace(/\.[^.]*$/, "") ?? "" };
  }

  function readOne([file, ...others]) {
    if (others.length) refuse(new Error(t("Déposez un seul fichier à la fois.", "Drop one file at a time.")));
    else if (file) {
      screen.ariaBusy = true;
      read(file).then(take, refuse).finally(() => (screen.ariaBusy = false));
    }
  }

  function askForText() {
    const label = t("Vos questions, ou des lignes copiées d'un tableur", "Your questions, or rows copied from a spreadsheet");
    const placeholder = t(
      "Le chat\nTon chat dort sur ton lit ?\nIl ronfle ?\n\nLa plage\nTu aimes le sable ?",
      "The cat\nDoes your cat sleep on your bed?\nDoes it snore?\n\nThe beach\nDo you like sand?",
    );
    const area = h("textarea", { class: "pasted", rows: 12, lang: speech.code, autofocus: true, "aria-label": label, placeholder });
    const understood = (cards) => {
      dialog.close();
      take(cards);
    };
    const onclick = () => read(new Blob([area.value])).then(understood, (error) => showProblem(dialog, { text: error.message }, area));
    const dialog = openDialog(t("Coller du texte", "Paste text"), h("p", { class: "hint" }, label), area, button({ label: t("Voir les cartes", "See the cards"), class: "primary", onclick }));
    dialog.classList.add("wide");
  }

  const whileShown = (type, handle) => addEventListener(type, (event) => screen.isConnected && handle(event));
  const onFiles = (type, isOver, then) =>
    whileShown(type, (event) => {
      if (!event.dataTransfer.types.includes("Files")) return;
      event.preventDefault(); // or the browser would leave the page for the file
      screen.classList.toggle("dropping", isOver);
      then?.(event.dataTransfer.files);
    });
  onFiles("dragover", true);
  onFiles("dragleave", false);
  onFiles("drop", false, readOne);
  whileShown("paste", ({ target, clipboardData }) => {
    if (target.closest("input, textarea, dialog")) return;
    const text = clipboardData.getData("text/plain"); // first, since a spreadsheet also offers a picture of its cells
    readOne(text ? [new Blob([text])] : clipboardData.files);
  });

  function chosen() {
    readOne([...picker.files]);
    picker.value = ""; // so that the same file can be chosen again, once mended
  }
  const picker = h("input", { type: "file", accept: ACCEPTED, hidden: true, onchange: chosen });
  return {
    file: (attributes) => [button({ icon: "upload", onclick: () => picker.click(), ...attributes }), picker],
    paste: (attributes) => button({ label: t("Coller du texte", "Paste text"), icon: "copy", onclick: askForText, ...attributes }),
  };
}
