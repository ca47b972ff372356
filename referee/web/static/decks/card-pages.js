// A deck's cards, a page at a time: a thousand cards at once would be ten thousand fields.
import { h, region } from "../shared/dom.js";
import { t } from "../shared/i18n.js";
import { button } from "../shared/keys.js";
import { cardForm } from "./card-form.js";

const PER_PAGE = 12;

const plain = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").replaceAll("’", "'").toLowerCase();

/** cards() gives them all, and optionsFor(index) what cardForm takes. */
export function cardPages(cards, optionsFor) {
  const [grid, pager] = [h("div", { class: "card-grid" }), h("nav", { class: "row pager", "aria-label": "Pages" })];
  const label = t("Chercher un mot", "Find a word");
  const search = h("input", { type: "text", class: "search", placeholder: label, "aria-label": label, oninput: () => turnTo(0) });
  let page = 0;
  let forms = new Map();

  const showPager = region(pager, (at, count, found) => {
    const step = (id, by, text, picture) => button({ id, label: text, icon: picture, bare: true, class: "ghost", disabled: at + by < 0 || at + by >= count, onclick: () => turnTo(at + by) });
    if (!found) return t("Aucune carte.", "No card.");
    return count > 1 && [step("previous", -1, t("Page précédente", "Previous page"), "back"), `${at + 1} / ${count}`, step("next", 1, t("Page suivante", "Next page"), "forward")];
  });

  function draw() {
    const wanted = plain(search.value.trim());
    const holds = ({ title, lines }) => !wanted || plain([title, ...lines.map(({ text }) => text)].join("\n")).includes(wanted);
    const found = [...cards().entries()].filter(([, card]) => holds(card));
    const count = Math.ceil(found.length / PER_PAGE);
    page = Math.max(0, Math.min(page, count - 1));
    forms = new Map(found.slice(page * PER_PAGE, (page + 1) * PER_PAGE).map(([index, card]) => [index, cardForm(card, optionsFor(index))]));
    grid.replaceChildren(...[...forms.values()].map(({ element }) => element));
    showPager(page, count, found.length);
  }

  function turnTo(wanted) {
    page = wanted;
    draw();
    scrollTo(0, 0);
  }

  /** Draws the page that holds this card, with the caret in one of its questions or, for -1, in its title. */
  function goTo(index, question) {
    search.value = "";
    page = Math.floor(index / PER_PAGE);
    draw();
    forms.get(index)?.focus(question);
    document.activeElement.scrollIntoView({ block: "center" });
  }

  return { grid, pager, search, draw, goTo, showRemarks: () => forms.forEach((form) => form.showRemarks()) };
}
