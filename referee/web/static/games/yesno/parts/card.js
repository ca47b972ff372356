// The card, on the laptop and on the reader's phone.
import { h, region } from "../../../shared/dom.js";
import { t, unbroken } from "../../../shared/i18n.js";
import { speech } from "../../../shared/speech.js";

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
    : t(
        "Pioche une carte, appuie sur « Ouvrir la carte », puis lis.",
        "Draw a card, press “Open the card”, then read.",
      );
}

const opening = (opensWhenHeard) =>
  opensWhenHeard
    ? t("Lis à voix haute pour commencer.", "Read aloud to begin.")
    : t("Appuie sur « Ouvrir la carte », puis lis.", "Press “Open the card”, then read.");

// A line that broke at the hyphen of "est-ce" would trip the reader up.
const wholeWords = (text) =>
  unbroken(text)
    .split(" ")
    .map((word) => [h("span", null, word), " "]);

const centred = (text, kind, lead) =>
  h(
    "div",
    { class: ["question", "alone", kind], vars: { letters: text.length } },
    lead && h("small", null, lead),
    h("p", null, wholeWords(text)),
  );

const list = (questions) =>
  h(
    "ol",
    { class: "questions", lang: speech.code, tabindex: -1, vars: { count: questions.length } },
    questions.map((text) => h("li", null, h("p", null, wholeWords(text)))),
  );

/** The text moves only when the line after the marked one is out of sight, since the reader's eyes are on it. */
function keepInSight(lines) {
  const now = lines?.querySelector(".question");
  if (!now) return;
  const next = now.nextElementSibling ?? now;
  if (now.offsetTop < lines.scrollTop || next.offsetTop + next.offsetHeight > lines.scrollTop + lines.clientHeight)
    lines.scrollTop = now.offsetTop;
}

/** The whole card, unless `oneAtATime`. With a `cover`, that is shown and none of the card's text is on the page. */
export function cardFace() {
  const [head, lead, body] = [h("header"), h("small", { class: "lead" }), h("div", { class: "card-text" })];
  const showHead = region(head, (title, place) => [h("strong", null, title), progress(place)]);
  const showBody = region(body, (questions, ...single) => (questions ? list(questions) : centred(...single)));
  const follow = () => keepInSight(body.querySelector("ol"));
  new ResizeObserver(follow).observe(body);

  function update(card, opensWhenHeard, { oneAtATime, cover } = {}) {
    const { title, number, question, questions, count, open, text } = card;
    const whole = Boolean(questions) && !oneAtATime && !cover;
    showHead((!cover && unbroken(title)) || t(`Carte ${number}`, `Card ${number}`), { question, count, open });
    lead.textContent = whole && !open ? opening(opensWhenHeard) : "";
    if (whole) showBody(questions);
    else if (cover || !text) showBody(null, cover || instruction(card, opensWhenHeard), "absent");
    else showBody(null, text, null, !open && opening(opensWhenHeard));
    for (const [index, line] of body.querySelectorAll("li").entries()) {
      line.className = index < question ? "done" : index === question ? "question" : "";
      line.setAttribute("aria-current", index === question);
    }
    follow();
  }
  return { element: h("div", { class: "contents" }, head, body, lead), update };
}
