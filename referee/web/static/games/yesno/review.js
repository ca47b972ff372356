// Ni oui ni non on the review page.
import { h, region, stylesheet } from "../../shared/dom.js";
import { t } from "../../shared/i18n.js";
import { capital, quoted, speechOf } from "../../shared/speech.js";
import { classBoard } from "./class/board.js";
import { board } from "./parts/board.js";
import { hands } from "./parts/hands.js";
import { runCount } from "./parts/run.js";

await Promise.all(["css/board.css", "class/board.css"].map((file) => stylesheet(import.meta.url, file)));

export function still(view) {
  if (view.classroom) return classBoard(view);
  if (view.solo) {
    const element = h("div", { class: "run" });
    const show = region(element, runCount);
    show(view.run);
    return { element, update: ({ run }) => show(run) };
  }
  const { element, update } = (view.travel ? hands : board)(view);
  return { element, update: ({ players }) => update(players) };
}

export const faults = (speech) => [
  ...speechOf(speech).faults.map(([fault, word]) => [fault, quoted(capital(word))]),
  ["repeat", t("Répétition", "Repeat")],
  ["timeout", t("Trop lent", "Too slow")],
  ["refusal", t("Refus", "Refusal")],
  ["nod", t("Signe de tête", "Nod")],
  ["missed", t("Autre faute", "Another fault")],
];
