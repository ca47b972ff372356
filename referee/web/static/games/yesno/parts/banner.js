import { announce } from "../../../shared/announce.js";
import { h, setVars } from "../../../shared/dom.js";
import { t, unbroken } from "../../../shared/i18n.js";
import { bell } from "../../../shared/icons.js";
import { playerName } from "../../../shared/pawns.js";

const SHOWN_MS = 3500;

const HEADLINES = {
  fault: t("Faute !", "Fault!"),
  survived: t("Bravo !", "Well done!"),
  mistake: t("Fausse alerte !", "False alarm!"),
};

function racers(players) {
  const racer = (player) => h("li", null, playerName(player), h("kbd", null, player.seat + 1));
  return h("ul", { class: "racers" }, players.filter((player) => player.may_ring).map(racer));
}

/** Shouts each new ruling, and announces it to screen readers. It steps aside as soon as the game needs the room. */
export function banner() {
  const element = h("div", { hidden: true, "aria-hidden": true, onclick: hide });
  let before;
  let latest = 0;
  let timer;

  function hide() {
    element.hidden = true;
  }

  function shout(kind, word, text, ...more) {
    element.className = `banner ${kind}`;
    element.replaceChildren(bell(), h("strong", null, unbroken(word)), h("p", null, unbroken(text)), ...more);
    setVars(element, { letters: Math.max(...word.split(" ").map((part) => part.length), word.length / 2, 4) });
    element.hidden = false;
    clearTimeout(timer);
  }

  function update(view) {
    const { race, ruling, ask, card } = view;
    // A ruling that an undo brings back, or that a reload finds, is old news.
    const isNew = before && ruling && ruling.id > latest;
    latest = Math.max(latest, ruling?.id ?? 0);
    if (race) {
      if (!before?.race) {
        const text = t("Vite, sonnez !", "Quick, ring!");
        shout("fault", race.word, text, racers(view.players));
        announce(`${race.word} ${text}`);
      }
    } else if (isNew) {
      announce(`${ruling.word} ${ruling.text}`.trim());
      if (HEADLINES[ruling.kind]) {
        shout(ruling.kind, ruling.word || HEADLINES[ruling.kind], ruling.text);
        timer = setTimeout(hide, SHOWN_MS);
      } else hide();
    } else if (before?.race || ruling?.text !== before?.ruling?.text || (card?.open && !before?.card?.open)) hide();
    if (ask) hide();
    before = view;
  }
  return { element, update };
}
