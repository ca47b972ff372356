// Keeping a card from the box: what the referee heard, to correct and to save in one of the players' decks.
import { toast } from "../shared/announce.js";
import { api } from "../shared/api.js";
import { openDialog } from "../shared/dialog.js";
import { h } from "../shared/dom.js";
import { field, select, showProblem } from "../shared/fields.js";
import { t } from "../shared/i18n.js";
import { icon } from "../shared/icons.js";
import { button } from "../shared/keys.js";
import { cardForm, placeRemarks, toEdit, toSend } from "./card-form.js";

const CHECK_MS = 500;
const USUAL_NAME = t("Ma boîte", "My box");

const corrected = new Map(); // by game and card, so that closing the dialog loses no typing

/** `offer` is what /decks/heard gave. closed() follows, whether or not anything was saved. */
export function keepCards(table, { drafts, decks, usual_deck: usual }, closed) {
  const [{ round }, wasPaused] = [table.state, table.status.paused];
  const body = h("div", { class: "stack" });
  const dialog = openDialog(t("Garder la carte", "Keep the card"), body);
  let deck = usual ?? (decks.includes(USUAL_NAME) ? USUAL_NAME : null);
  let timer;
  dialog.classList.add("keep");
  table.send("pause", { paused: true }); // reading the questions over must not open a card

  function show(index) {
    const draft = drafts[index];
    const key = [round, draft.id].join();
    const card = corrected.get(key) ?? toEdit(draft.card);
    corrected.set(key, card);

    function showRemarks({ remarks }) {
      const [onDeck] = placeRemarks([card], remarks);
      if (onDeck) card.remarks.push(onDeck);
      form.showRemarks();
    }
    async function check() {
      const sent = toSend(card);
      const answer = await api("/decks/check", { cards: [sent] }).catch(() => null);
      if (answer && JSON.stringify(sent) === JSON.stringify(toSend(card))) showRemarks(answer);
    }
    function changed() {
      clearTimeout(timer);
      timer = setTimeout(check, CHECK_MS);
    }
    async function save() {
      saves.disabled = true;
      const asked = { id: draft.id, card: toSend(card), deck: deck ?? name.value, is_new: deck === null };
      const answer = await api("/decks/heard/keep", asked).catch((error) => showProblem(body, { text: error.message }, where));
      saves.disabled = false;
      if (!answer) return;
      if (answer.remarks) return showRemarks(answer);
      toast(answer.ticked
        ? t(`Gardée dans « ${answer.name} ». L'arbitre la reconnaîtra dès la prochaine partie.`, `Kept in “${answer.name}”. The referee will know it from the next game on.`)
        : t(`Gardée dans « ${answer.name} ». Cochez ce paquet à la place d'un autre pour qu'elle soit reconnue.`, `Kept in “${answer.name}”. Tick that deck in place of another for it to be known.`));
      [deck, decks] = [answer.name, [...new Set([...decks, answer.name])]];
      drafts.splice(index, 1);
      if (drafts.length) show(Math.max(0, index - 1));
      else dialog.close();
    }

    const form = cardForm(card, { number: draft.number, changed });
    const name = h("input", { type: "text", value: decks.includes(USUAL_NAME) ? "" : USUAL_NAME });
    const naming = field(t("Son nom", "Its name"), name);
    const options = [...decks.map((each) => [each, each]), [null, t("Un nouveau paquet", "A new deck")]];
    const where = h("div", { class: "where" }, select(t("Dans le paquet", "In the deck"), options, deck, (picked) => (naming.hidden = (deck = picked) !== null)), naming);
    naming.hidden = deck !== null;
    const saves = button({ id: "save-card", label: t("Enregistrer", "Save"), icon: "check", class: "primary", onclick: save });
    const step = (by, label, picture) => drafts.length > 1 && button({ label, icon: picture, bare: true, class: "small", disabled: !drafts[index + by], onclick: () => show(index + by) });
    const advice = draft.cut_short
      ? h("p", { class: "caution" }, icon("warning"), t("La lecture s'est peut-être arrêtée avant la fin. Corrigez, et ajoutez les questions qui manquent : l'arbitre s'arrêtera à la dernière.", "The reading may have stopped before the end. Correct it, and add the missing questions: the referee will stop at the last one."))
      : h("p", { class: "hint" }, t("Voici ce que l'arbitre a entendu. Corrigez-le d'après la carte.", "This is what the referee heard. Correct it from the card."));
    body.replaceChildren(
      advice,
      form.element,
      where,
      h("footer", { class: "row" }, step(-1, t("Carte précédente", "Previous card"), "back"), step(1, t("Carte suivante", "Next card"), "forward"), h("span", { class: "hint" }, t("La partie est en pause.", "The game is paused.")), saves),
    );
    form.focus(-1);
    check();
  }

  dialog.addEventListener("close", () => {
    if (!wasPaused && table.state.round === round) table.send("pause", { paused: false });
    closed();
  });
  show(drafts.length - 1);
}
