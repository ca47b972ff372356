// The whole game at a glance: its timeline, and the list of its calls.
import { h } from "../shared/dom.js";
import { t, unbroken } from "../shared/i18n.js";
import { along } from "./waveform.js";
import { clock, describe, look } from "./words.js";

/** The marks are for the eye and the mouse: `callList` has the same calls for the keyboard. */
export function timeline({ chapters, moments, seconds }, openChapter, choose) {
  const whole = { start: 0, end: seconds };
  const card = (chapter, index) =>
    h(
      "button",
      { type: "button", id: `chapter-${index}`, tabindex: -1, title: chapter.title, "aria-label": chapter.title, vars: along(whole, chapter), onclick: () => openChapter(index) },
      h("span", null, chapters.length > 12 ? index + 1 : unbroken(chapter.title)),
    );
  const mark = (moment) =>
    h("i", { class: look(moment).name, title: describe(moment), "aria-hidden": true, vars: along(whole, moment), onclick: () => choose(moment) }, look(moment).sign);
  return [chapters.map(card), moments.map(mark)];
}

export function callList(moments, choose) {
  const item = (moment) =>
    h(
      "li",
      null,
      h(
        "button",
        { type: "button", id: `call-${moment.id}`, onclick: () => choose(moment) },
        h("small", null, clock(moment.start)),
        h("span", { class: ["status", look(moment).name] }, moment.label),
        h("span", null, [moment.who, unbroken(moment.what)].filter(Boolean).join(" ")),
      ),
    );
  return moments.length ? moments.map(item) : h("li", { class: "hint" }, t("L'arbitre n'a rien relevé.", "The referee called nothing."));
}
