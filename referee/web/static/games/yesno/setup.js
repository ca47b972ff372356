import { voiceOffer } from "../../laptop/voice.js";
import { api } from "../../shared/api.js";
import { h, stylesheet } from "../../shared/dom.js";
import { choice } from "../../shared/fields.js";
import { t } from "../../shared/i18n.js";
import { houseRules } from "./house-rules.js";
import { roster } from "./roster.js";
import { voiceChoices } from "./voice-choices.js";

await stylesheet(import.meta.url, "css/setup.css");
const choices = await api("/yesno/offer");

export function setupForm(saved, edited, table) {
  const usual = { own_cards: false, shared_screen: false, read_aloud: false, decks: choices.usual_decks };
  const setup = { ...usual, ...saved, rules: { ...choices.rules, ...saved.rules } };
  const changed = () => {
    players.refresh();
    showWhatApplies();
    edited();
  };
  const players = roster(setup, changed);
  const whoSees = choice(
    t("Qui voit l'écran ?", "Who can see the screen?"),
    [
      [false, t("Le lecteur", "The reader"), t("toute la carte s'affiche", "it shows the whole card")],
      [true, t("Tout le monde", "Everyone"), t("on lit sur son téléphone", "read from your phone")],
    ],
    setup,
    "shared_screen",
    changed,
  );
  const whoRings = choice(
    t("Qui sonne ?", "Who rings?"),
    [
      ["auto", t("L'arbitre", "The referee"), t("dès qu'il entend la faute", "as soon as it hears the fault")],
      ["race", t("Les joueurs", "The players"), t("l'arbitre les départage", "the referee rules on the ring")],
    ],
    setup.rules,
    "mode",
    changed,
  );
  const howToWin = choice(
    t("Comment gagner ?", "How to win?"),
    [
      [false, t("Plateau", "Board"), t("arriver au centre", "reach the centre")],
      [true, t("Voyage", "Travel"), t("gagner 10 cartes", "win 10 cards")],
    ],
    setup.rules,
    "travel",
    changed,
  );
  const whichCards = choice(
    t("Quelles cartes ?", "Which cards?"),
    [
      [false, t("À l'écran", "On screen"), t("celles de l'arbitre", "the referee's own")],
      [true, t("Les vôtres", "Your own"), t("celles de votre boîte", "from your box")],
    ],
    setup,
    "own_cards",
    changed,
  );
  const [voice, offer] = [voiceChoices(setup, changed), voiceOffer(table)];
  const aim = h("p", null, t("L'arbitre te pose les questions, de plus en plus vite. Tiens le plus longtemps possible !", "The referee asks the questions, faster and faster. Last as long as you can!"));
  const playersRead = () => players.read().players.length > 1 && !setup.read_aloud;

  function showWhatApplies() {
    const seated = players.read().players;
    offer.hidden = !voice.refresh(seated);
    aim.hidden = seated.length > 1;
    whoRings.hidden = howToWin.hidden = !aim.hidden;
    whichCards.hidden = !playersRead();
    whoSees.hidden = whichCards.hidden || setup.own_cards;
  }
  showWhatApplies();

  const title = h("h2", null, t("La partie", "The game"));
  const ways = h("section", { class: "panel stack" }, title, aim, voice.element, whoRings, howToWin, whichCards, whoSees, voice.announce);
  return {
    element: h("div", { class: "yesno-setup" }, offer, players.element, ways, houseRules(setup, choices, changed)),
    read: () => ({ ...setup, ...players.read(), own_cards: setup.own_cards && playersRead() }),
  };
}
