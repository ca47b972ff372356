// The ways into the tuning page from the laptop's.
import { api } from "../shared/api.js";
import { h } from "../shared/dom.js";
import { t } from "../shared/i18n.js";
import { icon } from "../shared/icons.js";

export const homeLink = { href: "/tune", label: t("Régler l'oreille", "Tune the ear"), icon: "sliders" };

/** Offered only when the table overturned a call in a recorded game. */
export function winnerTool() {
  const label = t("L'arbitre s'est trompé : l'améliorer", "The referee was wrong: improve it");
  const element = h("a", { id: "improve", class: "button", hidden: true }, icon("microphone"), label);
  const showLink = ({ game }) => {
    element.hidden = !game;
    element.href = `/tune?game=${encodeURIComponent(game)}`;
  };
  api("/tune/disputed").then(showLink, () => {});
  return { element };
}
