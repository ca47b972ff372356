import { winnerScreen } from "../../laptop/winner.js";
import { announce } from "../../shared/announce.js";
import { h, region, stylesheet } from "../../shared/dom.js";
import { select } from "../../shared/fields.js";
import { t, unbroken } from "../../shared/i18n.js";
import { bell } from "../../shared/icons.js";
import { button } from "../../shared/keys.js";
import { pawn, playerName } from "../../shared/pawns.js";
import { classBoard } from "./class/board.js";
import { classEnding } from "./class/ending.js";
import { classTurn } from "./class/turn.js";
import { banner } from "./parts/banner.js";
import { board } from "./parts/board.js";
import { cardFace } from "./parts/card.js";
import { countdown } from "./parts/countdown.js";
import { hands } from "./parts/hands.js";
import { questions, runPanel } from "./parts/run.js";
import { buzzers, pawnsOf, toolbar } from "./parts/tools.js";
import { rulingList } from "./parts/rulings.js";

const STYLES = ["css/board.css", "css/card.css", "css/table.css", "class/board.css", "class/table.css"];
await Promise.all(STYLES.map((file) => stylesheet(import.meta.url, file)));

const HIDDEN = "referee-card-hidden";

const REFEREE = { name: t("L'arbitre", "The referee") };

/** With no `player` to read it is the referee, which also reads for one who does not. */
function duo(player, answerer, aloud) {
  const reader = player ?? REFEREE;
  const named = ({ name, colour }) => (colour ? playerName({ name, colour }) : h("span", { class: "player-name" }, bell(), name));
  const role = (kind, label, who) => h("p", { class: kind }, named(who), h("small", null, label));
  announce(t(`${reader.name} lit, ${answerer.name} répond.`, `${reader.name} reads, ${answerer.name} answers.`));
  return h(
    "div",
    { class: "duo", vars: { both: reader.name.length + answerer.name.length } },
    role("reader", aloud && player ? t("l'arbitre lit à sa place", "the referee reads for them") : t("lit la carte", "reads"), reader),
    role("answerer", t("répond", "answers"), answerer),
  );
}

/** Where the answerer sees the laptop too, it shows no more of the card than the reader needs. */
function discretion({ shared_screen: shared, players, reader, aloud, card }, phones, uncovered) {
  if (aloud) return card.text ? {} : { cover: t("Écoutez bien : l'arbitre va lire.", "Listen: the referee is about to read.") };
  if (localStorage.getItem(HIDDEN)) return { cover: t("La carte est cachée.", "The card is hidden.") };
  if (!shared || uncovered) return {};
  const name = players[reader]?.name; // a teacher has no seat
  return phones.seats.some((seat) => seat.name === name && seat.taken)
    ? { cover: t(`${name} lit sur son téléphone.`, `${name} is reading from their phone.`) }
    : { oneAtATime: true };
}

/** At the foot of the card: the reader's choices before it opens, and the way through it afterwards. */
function cardTools(table, { actions, open, answer, ours, aloud, decks, deck, choices, answerer, hidden }, toggleHidden) {
  const small = (id, label, icon, key, attributes) =>
    button({ id, label, icon, key, bare: true, class: "small", ...attributes });
  const acting = (name, details) => ({ disabled: !actions.includes(name), onclick: () => table.act(name, details) });
  const step = (by) => acting("question", { step: by });
  const pick = (label, id, options, value, key) =>
    select(label, options, value, (picked) => table.act(id, { [key]: picked }), { id });
  return [
    open
      ? h("p", { class: "answer" }, answer && h("q", null, answer))
      : h(
          "div",
          { class: "picks" },
          decks.length > 1 &&
            pick(
              t("Paquet", "Deck"),
              "deck",
              decks.map(({ name, label }) => [name, label]),
              deck,
              "deck",
            ),
          actions.includes("answerer") && pick(t("Qui répond ?", "Who answers?"), "answerer", choices, answerer, "seat"),
        ),
    open &&
      ours && [
        small("previous", t("Question précédente", "Previous question"), "back", "ArrowLeft", step(-1)),
        small("following", t("Question suivante", "Next question"), "forward", "ArrowRight", step(1)),
      ],
    small("skip", t("Changer de carte", "Another card"), "skip", "S", acting("skip")),
    ours &&
      !aloud &&
      small(
        "hide",
        hidden ? t("Montrer la carte", "Show the card") : t("Cacher la carte", "Hide the card"),
        hidden ? "eye" : "hidden",
        "V",
        { onclick: toggleHidden },
      ),
  ];
}

function ending(table, { players, winner, rematch, ruling, goal, solo, run }) {
  const { name, colour } = players[winner];
  const title = solo ? t(`${name} a tenu ${questions(run)}`, `${name} survived ${questions(run)}`) : t(`${name} a gagné !`, `${name} wins!`);
  const others = players.filter(({ seat }) => seat !== winner).sort((a, b) => b.square - a.square);
  const row = (player) => h("li", null, playerName(player), h("span", null, `${player.square} / ${goal}`));
  announce(title);
  const details = [ruling && h("p", null, unbroken(ruling.text)), h("ol", { class: "ranking" }, others.map(row))];
  return winnerScreen(table, { picture: pawn(colour), title, details, rematch, again: solo && t("Encore !", "Again!") });
}

export function tableScreen(table) {
  let view = table.state.view;
  const field = view.solo ? runPanel(table) : (view.classroom ? classBoard : view.travel ? hands : board)(view);
  const [shout, timer, rulings] = [banner(), countdown(), rulingList(table)];
  const turn = view.classroom && classTurn(table);
  const [roles, face, foot] = [turn?.element ?? h("div"), cardFace(), h("footer")];
  const [keys, tools, end] = [
    h("div", { class: "buzzers" }),
    h("div", { class: "contents" }),
    h("div", { class: "contents" }),
  ];
  const card = h("article", { class: "card" }, face.element, timer.element, foot);
  const playing = h("div", { class: "contents" }, roles, card, rulings.element, keys);

  let uncovered; // the number of a card that was asked for here, though the reader has it on a phone
  const discretionNow = () => discretion(view, table.state.phones, uncovered === view.card.number);

  function toggleHidden() {
    const show = Boolean(discretionNow().cover);
    localStorage.setItem(HIDDEN, show ? "" : "yes");
    if (show && discretionNow().cover) uncovered = view.card.number;
    update(view);
  }

  const showRoles = region(roles, duo);
  const showFoot = region(foot, (choices) => cardTools(table, choices, toggleHidden));
  const showKeys = region(keys, (players) => buzzers(table, players));
  const showTools = region(tools, (over, actions, aloud) => toolbar(table, over, actions, view, aloud));
  const showEnd = region(end, (winner) => winner !== null && (view.classroom ? classEnding : ending)(table, view));

  function update(next) {
    view = next;
    const { players, phase, actions } = view;
    field.update(view.solo || view.classroom ? view : players);
    shout.update(view);
    rulings.update(view);
    showTools(phase === "over", actions, view.aloud);
    showEnd(view.winner, view.run, view.classroom?.winners);
    playing.hidden = phase === "over";
    if (playing.hidden) return;

    const ours = Boolean(view.card.count);
    const extent = ours ? discretionNow() : {};
    const hidden = Boolean(extent.cover);
    const { open, answer, deck } = view.card;
    const choices = view.answerer_choices.map((seat) => [seat, players[seat].name]);
    card.dataset.phase = phase;
    const named = (seat) => players[seat] && { name: players[seat].name, colour: players[seat].colour };
    if (turn) turn.update(view);
    else showRoles(named(view.reader), named(view.answerer), view.aloud);
    face.update(view.card, !view.answers_only && table.state.by_ear, extent);
    showFoot({ actions, open, answer, ours, aloud: view.aloud, decks: view.decks, deck, choices, answerer: view.answerer, hidden });
    const pawns = pawnsOf(view).filter(({ key }) => key);
    keys.hidden = view.solo || (Boolean(view.classroom) && view.mode === "auto");
    showKeys(pawns);
  }

  return {
    element: h(
      "div",
      { class: "yesno" },
      h("div", { class: "field-of-play" }, field.element),
      h("div", { class: "side" }, playing, end, shout.element),
    ),
    tools,
    update,
    tick: ({ position }) => timer.tick(view.card, position),
  };
}
