// KNOCK on the review page.
import { h, region, stylesheet } from "../../shared/dom.js";
import { t } from "../../shared/i18n.js";
import { pile, places } from "./felt.js";
import { scoreSheet } from "./sheet.js";

await Promise.all(["css/cards.css", "css/felt.css", "css/sheet.css", "css/review.css"].map((file) => stylesheet(import.meta.url, file)));

/** `final` has every correction, even one made after the last round: the sheet is always shown from it. */
export function still(final) {
  const element = h("div", { class: "knock-still" });
  const update = region(element, (now) => (now.phase === "playing" && now.top ? [pile(now), places(now)] : scoreSheet(final)));
  update(final);
  return { element, update };
}

export const chapterSteps = [t("Manche précédente", "Previous round"), t("Manche suivante", "Next round")];

export const faults = () => [
  ["illegal", t("Carte interdite", "Illegal card")],
  ["no_knock", t("Toc oublié", "Forgotten knock")],
  ["knock", t("Toc non entendu", "Unheard knock")],
];
