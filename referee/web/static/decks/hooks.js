// The ways into the players' own cards from the laptop's page.
import { api } from "../shared/api.js";
import { h } from "../shared/dom.js";
import { t } from "../shared/i18n.js";
import { icon } from "../shared/icons.js";
import { button } from "../shared/keys.js";
import { keepCards } from "./keep.js";

const GAME = "yesno";

export const homeLink = { href: "/decks", label: t("Mes cartes", "My cards"), icon: "card" };

export function barTool(table) {
  const link = h("a", { class: "button ghost", href: homeLink.href }, icon("card"), h("span", null, homeLink.label));
  return table.watch(link, ({ state }) => (link.hidden = Boolean(state.playing) || state.opened !== GAME));
}

/** Offered between cards, for as long as one that was read from the box is not kept. */
export function playTool(table) {
  let [offer, seen] = [null, null];
  async function look() {
    const asked = seen;
    const answer = await api("/decks/heard").catch(() => null);
    if (asked !== seen) return;
    offer = answer;
    element.hidden = !offer?.drafts.length;
  }
  const title = t("Garder la carte dans un paquet à vous", "Keep the card in a deck of your own");
  const element = button({ id: "keep-card", label: t("Garder", "Keep"), title, icon: "card", key: "G", hidden: true, onclick: () => keepCards(table, offer, look) });
  function update({ playing, view }) {
    if (playing !== GAME || !view.own_cards) return;
    const now = [view.card?.number, view.phase].join();
    if (now === seen) return;
    seen = now;
    element.hidden = true;
    if (["between", "over"].includes(view.phase)) look();
  }
  return { element, update };
}

/** A deck that has just been given cards joins the game, or they would not be known. */
export async function beforeRematch(setup) {
  if (!setup.own_cards) return setup;
  const added = await api("/decks/heard").then((offer) => offer.added_decks, () => []);
  return { ...setup, decks: [...new Set([...setup.decks, ...added])] };
}
