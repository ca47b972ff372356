import { h, region, stylesheet } from "../../shared/dom.js";
import { t, unbroken } from "../../shared/i18n.js";
import { bell } from "../../shared/icons.js";
import { pawn, playerName } from "../../shared/pawns.js";
import { no, yes } from "../../shared/speech.js";
import { cardFace } from "./parts/card.js";
import { readersTools, settle } from "./parts/readers-tools.js";
import { questions } from "./parts/run.js";

await Promise.all(["css/card.css", "css/phone.css"].map((file) => stylesheet(import.meta.url, file)));

function classResult({ pawns, winners, in_teams: inTeams }, me) {
  const best = pawns.filter(({ seat }) => winners.includes(seat));
  if (best.some(({ seats }) => seats.includes(me.seat))) return inTeams ? t("Ton équipe a gagné !", "Your team wins!") : t("Tu as gagné !", "You win!");
  return best.length > 1 ? t("La partie est finie.", "The game is over.") : t(`${best[0].name} a gagné !`, `${best[0].name} wins!`);
}

function advice({ players, phase, winner, reader, answerer, aloud, solo, run, classroom }, me) {
  if (classroom && phase === "over") return classResult(classroom, me);
  if (me.absent) return t("Tu es noté absent.", "You are marked absent.");
  if (phase === "over" && solo) return t(`Tu as tenu ${questions(run)}.`, `You survived ${questions(run)}.`);
  if (phase === "over")
    return winner === me.seat
      ? t("Tu as gagné !", "You win!")
      : t(`${players[winner].name} a gagné !`, `${players[winner].name} wins!`);
  if (me.role === "answerer")
    return t(`À toi de répondre : ni ${yes}, ni ${no} !`, `Your turn to answer: no “${yes}”, no “${no}”!`);
  const { name } = players[answerer];
  if (aloud && phase === "between") return t(`L'arbitre va lire. ${name} répond.`, `The referee is about to read. ${name} answers.`);
  if (me.role === "reader" && phase === "between")
    return t(`À toi de lire ! ${name} répond.`, `Your turn to read! ${name} answers.`);
  if (me.role === "reader" && phase !== "race")
    return me.may_ring
      ? t(`${name} répond.`, `${name} answers.`)
      : t(`${name} répond. Ne sonne pas.`, `${name} answers. Do not ring.`);
  if (classroom?.next === me.seat && !me.may_ring) return t(`${name} répond. Ensuite, c'est à toi.`, `${name} answers. You are next.`);
  if (classroom && (phase === "between" || (!me.may_ring && !me.out))) return t(`${name} répond.`, `${name} answers.`);
  if (phase === "between") return t(`${players[reader].name} va lire.`, `${players[reader].name} is about to read.`);
  if (phase === "asking") return t("L'arbitre pose une question à la table.", "The referee is asking the table.");
  if (me.out) return t("Hors jeu pour cette carte.", "Out for this card.");
  if (!me.may_ring) return t("Ne sonne pas sur cette carte.", "Do not ring on this card.");
  return phase === "race"
    ? t("Vite, sonne !", "Quick, ring!")
    : t("Sonne si tu entends une faute !", "Ring if you hear a fault!");
}

export function phoneScreen(phone) {
  function ring(event) {
    if (buzzer.disabled) return;
    phone.act("ring", {}, event);
    navigator.vibrate?.(40);
  }
  // A finger rings as it lands. A click with no pointer is a keyboard's or a screen reader's.
  let landed = false;
  const onpointerdown = (event) => {
    landed = true;
    ring(event);
  };
  const onclick = (event) => {
    if (!landed || !event.detail) ring(event);
    landed = false;
  };
  const buzzer = h("button", { type: "button", class: "buzzer", onpointerdown, onclick }, bell(), t("DRING", "DING"));
  const [head, face, tools] = [h("header"), cardFace(), readersTools(phone)];
  const card = h("article", { class: "card" }, face.element);
  const [hint, last] = [h("p", { class: "advice", role: "status" }), h("p", { class: "last-ruling", role: "status" })];
  const trophy = h("div", { class: "contents" });
  const well = h("div", { class: "buzzer-well" }, buzzer, trophy);
  const element = h("section", null, head, hint, card, h("div", { class: "in-hand" }, tools.element, well), last);

  const showHead = region(head, (me, score) => [
    playerName(me),
    h("span", null, me.on_dring && t("DRING · ", "DING · "), score),
  ]);
  const showTrophy = region(trophy, (colour) => colour && pawn(colour));
  const showHint = region(hint, (text) => text);
  const showLast = region(
    last,
    (ruling) => ruling && [ruling.word && h("strong", null, ruling.word, " "), unbroken(ruling.text)],
  );

  function update(view, state) {
    const { phase } = view;
    const me = view.players[view.seat];
    const reads = me.role === "reader" && phase !== "over" && !view.aloud;
    element.className = `yesno-phone ${me.colour}`;
    element.classList.toggle("reads", reads);
    element.classList.toggle("racing", me.may_ring && (phase === "race" || view.mode === "race"));
    card.hidden = !reads;
    card.dataset.phase = phase;
    const wasAway = well.hidden;
    well.hidden = reads && !view.actions.includes("ring");
    if (wasAway && !well.hidden && phase === "reading") settle(well);
    buzzer.hidden = phase === "over";
    buzzer.disabled = !view.actions.includes("ring");
    buzzer.classList.toggle("idle", !me.may_ring);
    showHead(me, view.solo ? questions(view.run) : `${me.square} / ${view.goal}`);
    if (reads) face.update(view.card, state.by_ear && !view.answers_only);
    tools.update(view);
    showTrophy(view.players[view.winner]?.colour);
    showHint(advice(view, me));
    showLast(view.ruling);
  }
  return { element, update };
}
