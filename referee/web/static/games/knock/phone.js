import { h, region, stylesheet } from "../../shared/dom.js";
import { t, unbroken } from "../../shared/i18n.js";
import { button } from "../../shared/keys.js";
import { playerName } from "../../shared/pawns.js";
import { cardButton, cardPicker, suitPicker, written } from "./cards.js";
import { ignoreDoubleTaps } from "./double-tap.js";
import { pile, places } from "./felt.js";
import { handCounter, scoreSheet, shownHands } from "./sheet.js";

await Promise.all(["css/cards.css", "css/felt.css", "css/sheet.css", "css/phone.css"].map((file) => stylesheet(import.meta.url, file)));

function advice(view) {
  const { phase, seat, turn, players, prompt } = view;
  if (players[seat].knock === "due") return t("Plus qu'une carte : toque !", "One card left: knock!");
  if (players[seat].knock === "made" && players[seat].cards === 2 && seat === turn) return t("Ton toc compte. ", "Your knock counts. ") + unbroken(prompt);
  if (view.actions.includes("count")) return t("Quelles cartes te reste-t-il ?", "Which cards have you left?");
  if (phase === "counting") return t("Les autres comptent leurs cartes.", "The others are counting their cards.");
  if (phase === "over") return null;
  if (phase === "between" && view.mode === "phones" && view.sheet.length) return null;
  if (phase === "between" && view.mode === "sheet") return t("Jouez la manche.", "Play the round.");
  if (phase !== "playing" || seat === turn) return unbroken(prompt);
  return t(`C'est à ${players[turn].name}.`, `It is ${players[turn].name}'s turn.`);
}

function holding(phone, { hand, actions }) {
  const acts = actions.includes("play");
  const play = (card, event) => phone.act("play", { card: written(card) }, event);
  const card = (each) => cardButton(each, play, { disabled: !acts, class: [each.playable && "playable", each.drawn && "drawn"] });
  return [
    actions.includes("suit") && suitPicker((suit) => phone.act("suit", { suit })),
    hand ? h("div", { class: ["hand", acts && "to-play"], role: "group", "aria-label": t("Ta main", "Your hand") }, hand.map(card)) : acts && cardPicker(play),
  ];
}

function moves(phone, { actions, debt, due }) {
  const act = (name, label, kind) => button({ id: name, label, class: kind, disabled: !actions.includes(name), onclick: (event) => phone.act(name, {}, event) });
  const owes = debt > 0 && actions.includes("draw");
  return [
    actions.includes("pass") ? act("pass", t("Je passe", "Pass")) : act("draw", owes ? t(`Je pioche ${debt}`, `Draw ${debt}`) : t("Je pioche", "Draw")),
    act("knock", t("Toc toc !", "Knock!"), ["primary", due && "due"]),
  ];
}

/** Who has just knocked, or forgotten to: it shows until the next card. */
function knockNews({ log, players }) {
  const latest = log.slice(-2).findLast(({ kind }) => kind === "knocked");
  const knock = latest && players[latest.seat].knock;
  if (knock === "made" && latest === log.at(-1)) return { knock, cry: t("Toc toc !", "Knock knock!"), text: latest.text };
  return knock === "forgotten" ? { knock, cry: t("Toc oublié !", "No knock!"), text: latest.text } : null;
}

/** How the round, or the game, has ended for this player. */
function ending({ phase, seat, players, sheet, prompt }) {
  const [{ out, cells }, { total, rank }] = [sheet.at(-1), players[seat]];
  const over = phase === "over";
  const round = out === seat ? t("Tu gagnes la manche !", "You win the round!") : t(`${players[out].name} gagne la manche !`, `${players[out].name} wins the round!`);
  const points = t(`Manche : +${cells[seat].points} · Total : ${total}`, `Round: +${cells[seat].points} · Total: ${total}`);
  return h("div", { class: ["round-end", (over ? rank === 1 : out === seat) && "won"], role: "status" }, h("h1", null, unbroken(over ? prompt : round)), h("p", null, unbroken(points)));
}

function betweenRounds(phone, view) {
  const { seat, actions, players, sheet } = view;
  if (actions.includes("count")) return handCounter(sheet.at(-1).cells[seat], players[seat].cards, (details) => phone.act("count", details));
  const ended = sheet.length > 0 && view.phase !== "counting";
  const deal = sheet.length ? t("Manche suivante", "Next round") : t("Distribuer", "Deal");
  return [
    ended && [ending(view), shownHands(view)],
    actions.includes("deal") && button({ id: "deal", label: deal, icon: "card", class: "primary large", onclick: () => phone.act("deal") }),
    scoreSheet(view),
  ];
}

export function phoneScreen(phone) {
  const [head, felt, hint, foot] = [h("header"), h("div", { class: "felt" }), h("p", { class: "knock-advice", role: "status" }), h("footer")];
  const [cards, rest] = [h("div", { class: "stack" }), h("div", { class: "stack" })];
  const news = h("div", { class: "contents" });
  const element = h("section", { class: "knock-phone" }, head, felt, hint, cards, rest, news, foot);
  ignoreDoubleTaps(element);

  const showHead = region(head, (name, round, rounds) => [playerName({ name }), h("span", null, t(`Manche ${round} / ${rounds}`, `Round ${round} / ${rounds}`))]);
  const showFelt = region(felt, (view) => view && [pile(view), places(view)]);
  const showHint = region(hint, (text) => text);
  const showNews = region(news, (latest) => latest && h("p", { class: ["knock-news", latest.knock], role: "status" }, h("strong", null, unbroken(latest.cry)), latest.text));
  const showCards = region(cards, (held) => held && holding(phone, held));
  const showRest = region(rest, (view) => view && betweenRounds(phone, view));
  const showFoot = region(foot, (offered) => offered && moves(phone, offered));

  function update(view) {
    const { seat, turn, hand, debt, actions } = view;
    const [me, playing] = [view.players[seat], view.phase === "playing"];
    const mine = playing && seat === turn;
    const due = me.knock === "due";
    const begins = (name, on) => !element.classList.contains(name) && on;
    if ((begins("my-turn", mine) || begins("must-knock", due)) && navigator.userActivation?.hasBeenActive) navigator.vibrate?.(60);
    element.classList.toggle("my-turn", mine);
    element.classList.toggle("must-knock", due);
    felt.hidden = foot.hidden = cards.hidden = !playing;
    rest.hidden = playing;
    showHead(me.name, (!playing && view.mode === "phones" && view.sheet.length) || view.round, view.rounds);
    showFelt(playing && view);
    showHint(advice(view));
    showNews(playing && knockNews(view));
    showCards(playing && { hand, actions });
    showRest(!playing && view);
    showFoot(playing && { actions, debt, due });
  }
  return { element, update };
}
