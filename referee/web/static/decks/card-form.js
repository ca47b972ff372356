// One card to correct, a line a question. A card here is {title, lines, remarks}, and a line {text, remarks}.
import { h, region, stylesheet } from "../shared/dom.js";
import { t, unbroken } from "../shared/i18n.js";
import { icon } from "../shared/icons.js";
import { button } from "../shared/keys.js";
import { speech } from "../shared/speech.js";

await stylesheet(import.meta.url, "card-form.css");

const lineOf = (text) => ({ text, remarks: [] });

export const toEdit = ({ title = "", questions = [""] }) => ({ title, lines: questions.map(unbroken).map(lineOf), remarks: [] });

export const toSend = ({ title, lines }) => ({ title, questions: lines.map(({ text }) => text) });

/** Gives each card and line its own of the server's remarks, and returns those on the whole deck. */
export function placeRemarks(cards, remarks) {
  for (const card of cards) for (const part of [card, ...card.lines]) part.remarks = [];
  for (const remark of remarks) (cards[remark.card]?.lines[remark.question] ?? cards[remark.card])?.remarks.push(remark);
  return remarks.filter(({ card }) => card === null);
}

export const remarkItem = ({ text, is_error: isError }) =>
  h("p", { class: ["remark", isError && "error"] }, icon("warning"), unbroken(text[0].toUpperCase() + text.slice(1)));

let forms = 0;

/**
 * changed() follows each edit, and removing() comes before a question goes. With `remove` and `cut(index)`, the card
 * has buttons for them. Returns {element, showRemarks(), focus(index)}.
 */
export function cardForm(card, { number, readonly, changed, removing, remove, cut }) {
  const id = `card-${++forms}`;
  const list = h("ol");
  const small = (label, picture, onclick) => !readonly && button({ label, icon: picture, bare: true, class: "small quiet", onclick });
  let showers = [];

  function remarksOf(part, name) {
    const element = h("div", { id: name, class: "remarks" });
    const show = region(element, (remarks) => remarks.map(remarkItem));
    showers.push(() => show(part.remarks));
    return element;
  }

  function focus(index, at) {
    const area = list.querySelectorAll("textarea")[index];
    area?.focus();
    area?.setSelectionRange(at ?? area.value.length, at ?? area.value.length);
  }

  /** Puts `texts` in place of `count` lines, and the caret in the last of them. */
  function splice(index, count, texts, caret) {
    card.lines.splice(index, count, ...texts.map(lineOf));
    if (!card.lines.length) card.lines.push(lineOf(""));
    draw();
    focus(Math.max(0, index + texts.length - 1), caret);
    changed();
  }

  function lineItem(line, index) {
    function oninput() {
      const parts = area.value.split("\n"); // after Enter, or a paste of several lines
      if (parts.length > 1) return splice(index, 1, parts, Math.max(0, parts.at(-1).length - (area.value.length - area.selectionEnd)));
      line.text = sizer.dataset.text = area.value;
      changed();
    }
    function onkeydown(event) {
      const [atStart, atEnd] = [area.selectionEnd === 0, area.selectionStart === area.value.length];
      const above = card.lines[index - 1]?.text;
      if (event.key === "Backspace" && atStart && index && !readonly) splice(index - 1, 2, [[above, line.text].filter(Boolean).join(" ")], above.length);
      else if (event.key === "ArrowUp" && atStart) focus(index - 1);
      else if (event.key === "ArrowDown" && atEnd) focus(index + 1);
      else return;
      event.preventDefault();
    }
    function removeLine() {
      removing?.();
      splice(index, 1, []);
    }
    const described = { "aria-label": `Question ${index + 1}`, "aria-describedby": `${id}-${index}` };
    const area = h("textarea", { rows: 1, lang: speech.code, readonly, placeholder: t("Une question…", "A question…"), ...described, oninput, onkeydown }, line.text);
    const sizer = h("div", { class: "grows", "data-text": line.text }, area);
    const tools = h(
      "span",
      { class: "line-tools" },
      cut && index > 0 && small(t("Commencer ici une autre carte", "Begin another card here"), "cut", () => cut(index)),
      small(t("Supprimer la question", "Delete the question"), "close", removeLine),
    );
    return h("li", null, sizer, tools, remarksOf(line, `${id}-${index}`));
  }

  const showRemarks = () => showers.forEach((show) => show());
  const own = remarksOf(card, id);

  function draw() {
    showers = showers.slice(0, 1);
    list.replaceChildren(...card.lines.map(lineItem));
    showRemarks();
  }

  const title = h("input", {
    type: "text",
    lang: speech.code,
    value: card.title,
    readonly,
    placeholder: t("Titre", "Title"),
    "aria-label": t("Titre", "Title"),
    "aria-describedby": id,
    oninput: () => changed((card.title = title.value)),
    onkeydown(event) {
      if (event.key !== "Enter") return;
      event.preventDefault();
      focus(0);
    },
  });
  const element = h(
    "article",
    { class: "card-form", "aria-label": t(`Carte ${number}`, `Card ${number}`) },
    h("header", null, h("b", null, number), title, remove && small(t("Supprimer la carte", "Delete the card"), "trash", remove)),
    own,
    list,
    !readonly && button({ label: t("Ajouter une question", "Add a question"), icon: "plus", class: "small quiet", onclick: () => splice(card.lines.length, 0, [""]) }),
  );
  draw();
  return { element, showRemarks, focus: (index) => (index < 0 ? title.focus() : focus(index)) };
}
