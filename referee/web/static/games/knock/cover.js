import { h, setVars, stylesheet } from "../../shared/dom.js";
import { t } from "../../shared/i18n.js";
import { face } from "./cards.js";

await stylesheet(import.meta.url, "css/cards.css");

export const blurb = t("Videz votre main, et n'oubliez pas de toquer. De 2 à 10 joueurs.", "Empty your hand, and do not forget to knock. For 2 to 10 players.");

export function picture() {
  const cards = [["2", "clubs"], ["8", "diamonds"], ["J", "spades"], ["K", "hearts"]].map(([rank, suit]) => face({ rank, suit }));
  cards.forEach((card, index) => setVars(card, { place: index - 1.5 }));
  return h("span", { class: "card-fan", "aria-hidden": true }, cards);
}
