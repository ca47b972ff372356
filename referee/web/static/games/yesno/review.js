// Ni oui ni non on the review page.
import { stylesheet } from "../../shared/dom.js";
import { t } from "../../shared/i18n.js";
import { board } from "./parts/board.js";
import { hands } from "./parts/hands.js";

await stylesheet(import.meta.url, "css/board.css");

export function still(view) {
  const { element, update } = (view.travel ? hands : board)(view);
  return { element, update: ({ players }) => update(players) };
}

export const faults = [
  ["oui", t("« Oui »", "“Oui”")],
  ["non", t("« Non »", "“Non”")],
  ["si", t("« Si »", "“Si”")],
  ["repeat", t("Répétition", "Repeat")],
  ["timeout", t("Trop lent", "Too slow")],
  ["refusal", t("Refus", "Refusal")],
  ["nod", t("Signe de tête", "Nod")],
  ["missed", t("Autre faute", "Another fault")],
];
