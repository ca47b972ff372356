// The card, on the laptop and on the reader's phone: one question at a time.
import { h } from "../../../shared/dom.js";
import { t, unbroken } from "../../../shared/i18n.js";

const MOST_DOTS = 14;

function progress({ question, count, open }) {
  if (!count) return open && h("span", null, `Question ${question + 1}`);
  const dot = (_, index) => h("i", { class: open && (index < question ? "done" : index === question && "now") });
  return [
    count <= MOST_DOTS && h("span", { class: "dots", "aria-hidden": true }, Array.from({ length: count }, dot)),
    h("span", { class: "count" }, `${question + 1} / ${count}`),
  ];
}

function instruction(card, opensWhenHeard) {
  if (card.open) return t("Pose les questions de ta carte.", "Ask the questions on your card.");
  return opensWhenHeard
    ? t(
        "Pioche une carte. Un coup de sonnette (ou « Ouvrir la carte »), puis lis.",
        "Draw a card. Ring your bell (or press “Open the card”), then read.",
      )
    : t("Pioche une carte, appuie sur Espace sur l'ordinateur, puis lis.", "Draw a card, press Space on the laptop, then read.");
}

const opening = (opensWhenHeard) =>
  opensWhenHeard
    ? t("Lis à voix haute pour commencer :", "Read aloud to begin:")
    : t("Pour commencer, appuie sur Espace sur l'ordinateur :", "To begin, press Space on the laptop:");

// A line that broke at the hyphen of "est-ce" would trip the reader up.
const wholeWords = (text) =>
  unbroken(text)
    .split(" ")
    .map((word) => [h("span", null, word), " "]);

/** `hidden`: none of the card's text is put on the page. */
export function cardFace(card, opensWhenHeard, hidden) {
  const text = hidden ? "" : card.text;
  const plain = hidden ? t("La carte est cachée.", "The card is hidden.") : instruction(card, opensWhenHeard);
  return [
    h(
      "header",
      null,
      h("strong", null, (!hidden && unbroken(card.title ?? "")) || t(`Carte ${card.number}`, `Card ${card.number}`)),
      progress(card),
    ),
    h(
      "div",
      { class: ["question", !text && "absent"], vars: { letters: (text || plain).length } },
      text && !card.open && h("small", null, opening(opensWhenHeard)),
      h("p", null, wholeWords(text || plain)),
    ),
  ];
}
