// On a phone: what its owner may do as the reader, in place of reaching for the laptop.
import { h, region } from "../../../shared/dom.js";
import { select } from "../../../shared/fields.js";
import { t, unbroken } from "../../../shared/i18n.js";
import { button } from "../../../shared/keys.js";

const SETTLING_MS = 450;
const timers = new WeakMap();

/** For buttons that have just appeared: a tap that comes at once was meant for those that were there before. */
export function settle(element) {
  element.inert = true;
  clearTimeout(timers.get(element));
  timers.set(
    element,
    setTimeout(() => (element.inert = false), SETTLING_MS),
  );
}

function question(phone, { text, choices }) {
  const option = ({ id, label }) => button({ label, onclick: () => phone.act("decide", { choice: id }) });
  return h("section", { class: "ask" }, h("p", null, unbroken(text)), h("div", { class: "row" }, choices.map(option)));
}

function tools(phone, { actions, decks, deck, choices, answerer }) {
  const tool = (name, attributes, details) =>
    actions.includes(name) && button({ id: name, ...attributes, onclick: (tap) => phone.act(name, details, tap) });
  const pick = (name, label, options, value, key) =>
    actions.includes(name) &&
    select(label, options, value, (picked) => phone.act(name, { [key]: picked }), { id: name });
  const step = (id, label, icon, by) => tool("question", { id, label, icon, bare: true }, { step: by });
  const reading = actions.includes("close");
  return [
    pick("answerer", t("Qui répond ?", "Who answers?"), choices, answerer, "seat"),
    pick("deck", t("Paquet", "Deck"), decks, deck, "deck"),
    step("previous", t("Question précédente", "Previous question"), "back", -1),
    step("following", t("Question suivante", "Next question"), "forward", 1),
    tool("skip", { label: t("Autre carte", "Another card") }),
    tool("nod", { label: reading ? t("Signe de tête", "Nod") : t("Signe de tête oublié", "Missed nod") }),
    tool("open", { label: t("Ouvrir la carte", "Open the card"), icon: "bell", class: "primary" }),
    tool("close", { label: t("Carte finie", "End the card"), class: "primary" }),
  ];
}

export function readersTools(phone) {
  const element = h("div", { class: "readers-tools" });
  const show = region(element, (ask, offer) => (ask ? question(phone, ask) : tools(phone, offer)));
  let offered;

  function update({ actions, ask, decks, card, players, answerer, answerer_choices: seats }) {
    const asked = actions.includes("decide") && ask;
    show(asked, {
      actions,
      decks: decks.map(({ name, label }) => [name, label]),
      deck: card?.deck,
      choices: seats.map((seat) => [seat, players[seat].name]),
      answerer,
    });
    const now = JSON.stringify([actions, asked]);
    if (offered && now !== offered) settle(element);
    offered = now;
  }
  return { element, update };
}
