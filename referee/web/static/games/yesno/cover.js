import { stylesheet } from "../../shared/dom.js";
import { t } from "../../shared/i18n.js";
import { no, speech, yes } from "../../shared/speech.js";
import { board } from "./parts/board.js";

await stylesheet(import.meta.url, "css/board.css");

export const blurb = t(
  `Répondez à tout, sans jamais dire ${yes} ni ${no}. En solo, à table ou avec toute une classe.`,
  `Answer everything, and never say “${yes}” or “${no}”. Alone, at a table or with a whole class.`,
);

export function picture() {
  const players = ["red", "blue", "green", "yellow"].map((colour, seat) => ({
    seat,
    colour,
    square: [1, 4, 0, 3][seat],
    name: `${speech.screens === "fr" ? "ni" : "never"} ${[yes, no][seat % 2]}`,
  }));
  const { element } = board({ players, track: "..D..D.*", goal: 7 });
  element.setAttribute("aria-hidden", true);
  return element;
}
