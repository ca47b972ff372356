import { h, setVars } from "../../../shared/dom.js";
import { t } from "../../../shared/i18n.js";

/** The time left to answer. It follows the audio's clock, so it stops when the referee stops listening. */
export function countdown() {
  const seconds = h("span");
  const element = h(
    "div",
    { class: "countdown", role: "timer", "aria-label": t("Temps pour répondre", "Time to answer") },
    seconds,
  );
  function tick(card, position) {
    element.hidden = card?.deadline == null;
    if (element.hidden) return;
    const left = Math.min(Math.max(card.deadline - position, 0), card.timeout);
    seconds.textContent = Math.ceil(left);
    element.classList.toggle("urgent", left <= 1.5);
    setVars(element, { left: left / card.timeout });
  }
  return { element, tick };
}
