import { h } from "../shared/dom.js";
import { t, unbroken } from "../shared/i18n.js";
import { bell } from "../shared/icons.js";
import { playerName } from "../shared/pawns.js";

const autoLock = () =>
  h("p", { class: "auto-lock" }, unbroken(t("Coupe le verrouillage automatique : un téléphone en veille perd la course.", "Switch auto-lock off: a phone that sleeps loses the race.")));

export const notMe = (onclick) => h("button", { type: "button", class: "button ghost not-me", onclick }, t("Ce n'est pas moi", "That is not me"));

export function notice(title, text, leave) {
  return h(
    "section",
    { class: "lobby" },
    bell(),
    h("h1", null, title),
    h("p", null, unbroken(text)),
    leave && [notMe(leave), autoLock()],
  );
}

export function seatPicker(seats, sit) {
  if (!seats.length) {
    return notice(
      t("Bienvenue !", "Welcome!"),
      t("Choisissez une partie et ses joueurs sur l'ordinateur.", "Choose a game and its players on the laptop."),
    );
  }
  const option = (seat) =>
    h(
      "button",
      { type: "button", class: "button seat", disabled: seat.taken, onclick: () => sit(seat.name) },
      playerName(seat),
      seat.taken && h("small", null, t("déjà pris", "taken")),
    );
  return h("section", { class: "lobby" }, bell(), h("h1", null, t("Qui es-tu ?", "Who are you?")), seats.map(option), autoLock());
}
