// Under the card: what the referee asks the table, its last ruling, and the moments it was unsure of.
import { announce } from "../../../shared/announce.js";
import { h, region } from "../../../shared/dom.js";
import { t, unbroken } from "../../../shared/i18n.js";
import { button } from "../../../shared/keys.js";
import { pawnsOf } from "./tools.js";

// In every question A is "no fault", B is "a fault" and C goes on reading.
const keyOf = (view, { id, seat }, index) =>
  seat != null ? pawnsOf(view).find(({ seats }) => seats.includes(seat)).key?.toString() : id === "resume" ? "C" : "AB"[index];

const NOTES_SHOWN = 2;

export function rulingList(table) {
  const listen = (moment) =>
    moment != null &&
    button({
      label: t("Réécouter", "Listen again"),
      icon: "speaker",
      bare: true,
      class: "small",
      onclick: () => table.send("listen", { moment }),
    });

  function question({ text, moment, choices }) {
    const option = (choice, index) =>
      button({
        label: choice.label,
        key: keyOf(table.state.view, choice, index),
        onclick: () => table.act("decide", { choice: choice.id }),
      });
    return h(
      "section",
      { class: "ask" },
      h("p", null, unbroken(text)),
      h("div", { class: "row" }, choices.map(option), listen(moment)),
    );
  }

  const note = ({ text, moment }) =>
    h(
      "li",
      { class: "note" },
      h("span", null, unbroken(text)),
      moment != null &&
        h(
          "div",
          { class: "row" },
          listen(moment),
          button({ label: t("Faute", "Fault"), class: "small", onclick: () => table.act("uphold", { moment }) }),
          button({
            label: t("Pas faute", "No fault"),
            class: "small",
            onclick: () => table.act("overturn", { moment }),
          }),
        ),
    );

  const ruling = ({ kind, word, text, question: asked, late }) =>
    h(
      "p",
      { class: ["ruling", kind] },
      word && h("strong", null, word),
      h("span", null, unbroken(text), late && asked && h("q", null, unbroken(asked))),
    );

  const element = h("div", { class: "rulings" });
  const show = region(element, (ask, last, notes) =>
    ask
      ? question(ask)
      : [last && ruling(last), notes.length > 0 && h("ul", null, notes.slice(-NOTES_SHOWN).map(note))],
  );

  let asked;
  function update(view) {
    show(view.ask, view.ruling, view.notes);
    const now = JSON.stringify(view.ask);
    if (view.ask && now !== asked) {
      announce(view.ask.text);
      if (asked && view.ask.kind === "fault" && view.ask.moment != null)
        table.send("listen", { moment: view.ask.moment });
    }
    asked = now;
  }
  return { element, update };
}
