import { voiceOffer } from "../../laptop/voice.js";
import { api } from "../../shared/api.js";
import { h, stylesheet } from "../../shared/dom.js";
import { choice } from "../../shared/fields.js";
import { t } from "../../shared/i18n.js";
import { button } from "../../shared/keys.js";
import { COLOURS } from "../../shared/pawns.js";
import { classRoster } from "./class/roster.js";
import { classReader } from "./class/reader.js";
import { deckTicks, houseRules } from "./house-rules.js";
import { roster } from "./roster.js";
import { voiceChoices } from "./voice-choices.js";

await Promise.all(["css/setup.css", "class/setup.css"].map((file) => stylesheet(import.meta.url, file)));
const choices = await api("/yesno/offer");

/** The form of the box's game or of a class. Going from one to the other and back loses nothing. */
export function setupForm(saved, edited, table) {
  const element = h("div", { class: "yesno-setup" });
  const isClass = saved.classroom || saved.players?.length > COLOURS.length;
  // Decks that were picked on purpose, as on the page of decks, go along.
  const decksFor = (usual, other) => (!saved.decks || String(saved.decks) === String(other) ? usual : saved.decks);
  let aside = isClass
    ? { classroom: null, players: [], shared_screen: false, decks: decksFor(choices.usual_decks, choices.class_decks) }
    : { classroom: { teacher_reads: true }, players: [], shared_screen: true, decks: decksFor(choices.class_decks, choices.usual_decks) };
  let form;

  function show(setup) {
    form = oneForm(setup, edited, table, changeOver);
    element.replaceChildren(...form.panels);
  }
  function changeOver() {
    const now = form.read();
    show({ ...now, first_reader: 0, ...aside });
    aside = { classroom: now.classroom ?? null, players: now.players, shared_screen: now.shared_screen, decks: now.decks };
    element.querySelector("textarea, input[type=text]").focus();
    edited();
  }
  show({ ...saved, classroom: isClass ? (saved.classroom ?? {}) : null });
  return { element, read: () => form.read(), settled: () => form.players.settled?.(), started: () => form.players.remember?.() };
}

function oneForm(saved, edited, table, changeOver) {
  const usual = { own_cards: false, shared_screen: false, read_aloud: false, decks: choices.usual_decks };
  const setup = { ...usual, ...saved, rules: { ...choices.rules, ...saved.rules } };
  const classroom = (setup.classroom &&= { name: "", teams: [], teacher_reads: false, rounds: 1, ...saved.classroom });
  const changed = () => {
    players.refresh?.();
    showWhatApplies();
    edited();
  };
  const otherWay = button({
    id: "change-over",
    label: classroom ? t("Revenir au jeu de table", "Back to the table game") : t("Une classe, une fête", "A class, a party"),
    icon: classroom ? "back" : "plus",
    onclick: changeOver,
  });
  const players = classroom ? classRoster(classroom, setup.players ?? [], choices, changed, otherWay) : roster(setup, changed, otherWay);
  const whoSees = choice(
    t("Qui voit l'écran ?", "Who can see the screen?"),
    [
      [false, t("Le lecteur", "The reader"), t("toute la carte s'affiche", "it shows the whole card")],
      [true, t("Tout le monde", "Everyone"), classroom ? t("une question à la fois", "one question at a time") : t("on lit sur son téléphone", "read from your phone")],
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
  const [voice, offer] = [voiceChoices(setup, changed, classroom && classReader(setup, changed)), voiceOffer(table)];
  const aim = h("p", null, t("L'arbitre te pose les questions, de plus en plus vite. Tiens le plus longtemps possible !", "The referee asks the questions, faster and faster. Last as long as you can!"));
  const isSolo = () => !classroom && players.read().players.length === 1;
  const playersRead = () => !isSolo() && !setup.read_aloud;

  function showWhatApplies() {
    offer.hidden = !voice.refresh(classroom ? [] : players.read().players);
    aim.hidden = !isSolo();
    whoRings.hidden = isSolo();
    howToWin.hidden = isSolo() || Boolean(classroom);
    whichCards.hidden = !playersRead();
    whoSees.hidden = whichCards.hidden || setup.own_cards;
  }
  showWhatApplies();

  const title = h("h2", null, t("La partie", "The game"));
  const decks = classroom && h("fieldset", { class: "class-decks" }, h("legend", null, t("Les paquets", "The decks")), deckTicks(setup, choices, changed));
  const ways = h("section", { class: "panel stack" }, title, aim, voice.element, whoRings, howToWin, whichCards, decks, whoSees, voice.announce);
  return {
    panels: [offer, players.element, ways, houseRules(setup, choices, changed)],
    players,
    read: () => ({ ...setup, ...players.read(), own_cards: setup.own_cards && playersRead() }),
  };
}
