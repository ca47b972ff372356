import { h, region, stylesheet } from "../../shared/dom.js";
import { t, unbroken } from "../../shared/i18n.js";
import { button } from "../../shared/keys.js";
import { playerName } from "../../shared/pawns.js";
import { cardButton, cardPicker, suitPicker, written } from "./cards.js";
import { pile, places } from "./felt.js";
import { handCounter, scoreSheet } from "./sheet.js";

await Promise.all(["css/cards.css", "css/felt.css", "css/sheet.css", "css/phone.css"].map((file) => stylesheet(import.meta.url, file)));

function advice(view) {
  const { phase, seat, turn, players, prompt } = view;
  if (view.actions.includes("count")) return t("Quelles cartes te reste-t-il ?", "Which cards have you left?");
  if (phase === "counting") return t("Les autres comptent leurs cartes.", "The others are counting their cards.");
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

function betweenRounds(phone, view) {
  const { seat, actions, players, sheet } = view;
  if (actions.includes("count")) return handCounter(sheet.at(-1).cells[seat], players[seat].cards, (details) => phone.act("count", details));
  return [actions.includes("deal") && button({ id: "deal", label: t("Distribuer", "Deal"), icon: "card", class: "primary large", onclick: () => phone.act("deal") }), scoreSheet(view)];
}

export function phoneScreen(phone) {
  const [head, felt, hint, foot] = [h("header"), h("div", { class: "felt" }), h("p", { class: "knock-advice", role: "status" }), h("footer")];
  const [cards, rest] = [h("div", { class: "stack" }), h("div", { class: "stack" })];
  const element = h("section", { class: "knock-phone" }, head, felt, hint, cards, rest, foot);

  const showHead = region(head, (name, round, rounds) => [playerName({ name }), h("span", null, t(`Manche ${round} / ${rounds}`, `Round ${round} / ${rounds}`))]);
  const showFelt = region(felt, (view) => view && [pile(view), places(view)]);
  const showHint = region(hint, (text) => text);
  const showCards = region(cards, (held) => held && holding(phone, held));
  const showRest = region(rest, (view) => view && betweenRounds(phone, view));
  const showFoot = region(foot, (offered) => offered && moves(phone, offered));

  function update(view) {
    const { seat, turn, hand, debt, actions } = view;
    const [me, playing] = [view.players[seat], view.phase === "playing"];
    const mine = playing && seat === turn;
    if (mine && !element.classList.contains("my-turn") && navigator.userActivation?.hasBeenActive) navigator.vibrate?.(60);
    element.classList.toggle("my-turn", mine);
    felt.hidden = foot.hidden = cards.hidden = !playing;
    rest.hidden = playing;
    showHead(me.name, view.round, view.rounds);
    showFelt(playing && view);
    showHint(advice(view));
    showCards(playing && { hand, actions });
    showRest(!playing && view);
    showFoot(playing && { actions, debt, due: me.knock === "due" });
  }
  return { element, update };
}
