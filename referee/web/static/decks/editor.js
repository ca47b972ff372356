// The editor of one deck. The server reads, checks and writes the cards; this holds them until they are saved.
import { announce } from "../shared/announce.js";
import { api } from "../shared/api.js";
import { h, region } from "../shared/dom.js";
import { clearProblem, select, showProblem } from "../shared/fields.js";
import { t } from "../shared/i18n.js";
import { icon } from "../shared/icons.js";
import { button } from "../shared/keys.js";
import { placeRemarks, remarkItem, toEdit, toSend } from "./card-form.js";
import { cardPages } from "./card-pages.js";
import { importing } from "./importing.js";
import { complain, countCards, freeName, play, printAndDownload } from "./saved-deck.js";
import { offerVersions } from "./versions.js";

const CHECK_MS = 500;

const isEmpty = ({ title, lines }) => !title.trim() && lines.every(({ text }) => !text.trim());

/** What the reader of a file left out, or could not read. */
function fileNotes({ notes = [], more_notes: more, source }) {
  const where = (line) => (line === null ? "" : [source, t(`ligne ${line} : `, `line ${line}: `)].filter(Boolean).join(", "));
  const rest = more ? [{ text: t(`… et ${more} de plus.`, `… and ${more} more.`) }] : [];
  return [...notes.map((note) => ({ ...note, text: where(note.line) + note.text })), ...rest];
}

/** `deck` is {label, level, cards, editable, notes}, with `opened`, {name, stamp}, if it is on disk. */
export function editorScreen(deck, names) {
  const screen = h("section", { class: "editor" });
  const readonly = !deck.editable;
  let { opened, level = null } = deck;
  let cards = (deck.cards.length ? deck.cards : [{}]).map(toEdit);
  let [edits, savedAt] = [0, opened || !deck.cards.length ? 0 : -1];
  let [notes, onDeck] = [fileNotes(deck), []];
  let [timer, checking, saving, visited] = [null, false, false, -1];
  let removal = null; // the cards as they were before the last edit, if it took something away
  let pending = null;

  const pages = cardPages(
    () => cards,
    (index) => ({
      number: index + 1,
      readonly,
      changed,
      removing,
      remove() {
        removing();
        cards.splice(index, 1);
        changed();
        pages.draw();
      },
      cut(at) {
        removing();
        cards.splice(index + 1, 0, { ...toEdit({}), lines: cards[index].lines.splice(at) });
        changed();
        pages.goTo(index + 1, -1);
      },
    }),
  );

  function removing() {
    pending = structuredClone(cards);
  }

  function changed() {
    edits++;
    [removal, pending] = [pending, null];
    clearProblem(screen);
    clearTimeout(timer);
    timer = setTimeout(check, CHECK_MS);
    refresh();
  }

  function undo() {
    cards = removal;
    changed();
    pages.draw();
  }

  function showRemarks(remarks) {
    onDeck = placeRemarks(cards, remarks);
    pages.showRemarks();
    refresh();
  }

  /** One at a time, and again if the cards have changed meanwhile. */
  async function check() {
    if (checking || readonly) return;
    const at = edits;
    checking = true;
    const answer = await api("/decks/check", { cards: cards.map(toSend) }).catch(() => null); // saving will say why
    checking = false;
    if (at !== edits) check();
    else if (answer) showRemarks(cards.every(isEmpty) ? [] : answer.remarks);
  }

  /** Each part that has a remark, errors first: [card, question], with -1 for a title. */
  function flagged() {
    const parts = cards.flatMap((card, index) => [card, ...card.lines].flatMap(({ remarks }, at) => (remarks.length ? [[index, at - 1, remarks.some((each) => each.is_error)]] : [])));
    return parts.sort((a, b) => b[2] - a[2]);
  }

  function visitNext() {
    const parts = flagged();
    if (parts.length) pages.goTo(...parts[(visited = (visited + 1) % parts.length)]);
  }

  async function save() {
    if (saving || readonly) return;
    const at = edits;
    saving = true;
    const answer = await api("/decks/save", { name: name.value, level, cards: cards.map(toSend), opened }).catch(refuse);
    saving = false;
    if (answer?.remarks) {
      if (at === edits) showRemarks(answer.remarks);
      const why = answer.remarks.find(({ card }) => card === null)?.text ?? t("corrigez d'abord ce qui est en rouge.", "first put right what is in red.");
      refuse(new Error(t("Pas encore enregistré : ", "Not saved yet: ") + why));
      visited = -1;
      visitNext();
    } else if (answer) {
      [opened, savedAt, notes] = [answer, at, []];
      if (at === edits) name.value = answer.name;
      history.replaceState(null, "", `?${new URLSearchParams({ name: answer.name })}`);
      clearProblem(screen);
      announce(t("Enregistré.", "Saved."));
      refresh();
    }
  }

  function refuse(error) {
    showProblem(screen, { text: error.message }, bar.firstChild);
  }

  function add(read) {
    removing();
    cards = cards.filter((card) => !isEmpty(card));
    const first = cards.length;
    cards.push(...read.cards.map(toEdit));
    notes = fileNotes(read);
    name.value ||= freeName(read.stem, names);
    level ??= read.level;
    changed();
    pages.goTo(first, -1);
  }

  function goBack(read) {
    removing();
    [cards, level, notes] = [read.cards.map(toEdit), read.level, fileNotes(read)];
    changed();
    pages.draw();
  }

  function addCard() {
    cards.push(toEdit({}));
    changed();
    pages.goTo(cards.length - 1, -1);
  }

  const nameLabel = t("Nom du paquet", "The deck's name");
  const name = h("input", { id: "deck-name", type: "text", value: deck.label, readonly, maxlength: names.longest_name, placeholder: nameLabel, "aria-label": nameLabel, autofocus: !deck.label, oninput: changed });
  const [state, notices] = [h("div", { class: "contents" }), h("div", { class: "stack tight notices", role: "status" })];
  const showNotices = region(notices, (all) => all.map(remarkItem));
  const showState = region(state, (count, remarks, canUndo, saved) => [
    h("span", { id: "count" }, countCards(count)),
    remarks > 0 && button({ id: "remarks", label: t(`${remarks} à revoir`, `${remarks} to look at`), icon: "warning", class: "ghost", onclick: visitNext }),
    canUndo && button({ id: "undo", label: t("Annuler", "Undo"), icon: "undo", class: "ghost", onclick: undo }),
    h("span", { class: "spacer" }),
    saved === null
      ? button({ id: "save", label: t("Enregistrer", "Save"), icon: "check", class: "primary", onclick: save })
      : [
          !readonly && h("span", { id: "saved", class: "row" }, icon("check"), t("Enregistré", "Saved")),
          printAndDownload(saved),
          readonly && h("a", { class: "button", href: `/decks?${new URLSearchParams({ copy: saved })}` }, icon("copy"), t("Copier pour modifier", "Copy to edit")),
          button({ id: "play", label: t("Jouer avec ce paquet", "Play this deck"), icon: "play", class: "primary", onclick: () => play(saved) }),
        ],
  ]);

  const levels = h("div", { class: "level-choice" });
  const showLevel = region(levels, (now) =>
    select(t("Niveau", "Level"), [[null, "–"], ...names.levels], now, (picked) => changed((level = picked)), { id: "deck-level", disabled: readonly }),
  );

  function refresh() {
    showLevel(level);
    showState(cards.filter((card) => !isEmpty(card)).length, flagged().length, removal !== null, opened && edits === savedAt ? opened.name : null);
    showNotices([...onDeck, ...notes]);
    versions.hidden = !opened;
  }

  const ghost = { class: "ghost" };
  const versions = button({ label: t("Versions précédentes", "Earlier versions"), icon: "undo", ...ghost, onclick: () => offerVersions(opened.name, goBack).catch(complain) });
  const bring = !readonly && importing(screen, names, add, refuse);
  const bar = h("header", null, h("div", { class: "row" }, name, state));
  const tools = bring && [
    button({ id: "add-card", label: t("Ajouter une carte", "Add a card"), icon: "plus", onclick: addCard }),
    bring.file({ label: t("Ajouter un fichier", "Add a file"), ...ghost }),
    bring.paste(ghost),
    versions,
  ];
  screen.append(bar, h("div", { class: "row" }, tools, h("span", { class: "spacer" }), levels, pages.search), notices, pages.grid, pages.pager);

  addEventListener("beforeunload", (event) => edits !== savedAt && event.preventDefault());
  addEventListener("keydown", (event) => {
    if (event.key !== "s" || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    save();
  });
  pages.draw();
  refresh();
  check();
  return screen;
}
