// How times, calls and voices are written.
import { t } from "../shared/i18n.js";

export function clock(seconds) {
  const two = (number) => String(Math.floor(number)).padStart(2, "0");
  const minutes = Math.floor(seconds / 60);
  return `${minutes < 60 ? minutes : `${Math.floor(minutes / 60)}:${two(minutes % 60)}`}:${two(seconds % 60)}`;
}

export const quoted = (text) => t(`« ${text} »`, `“${text}”`);

export const describe = ({ label, what, who }) => [label, what, who].filter(Boolean).join(", ");

/** The class that colours a call, and the sign that says the same without colour. */
export function look({ status, is_fault: isFault }) {
  if (status === "overturned") return { name: "is-overturned", sign: "×" };
  if (status === "doubtful") return { name: "is-doubtful", sign: "?" };
  return isFault ? { name: "is-fault", sign: "!" } : { name: "is-fine", sign: "✓" };
}

export const overlaps = (a, b) => a.end > b.start && a.start < b.end;

export const VOICES = { reader: t("Lecteur", "Reader"), answerer: t("Joueur", "Answerer"), referee: t("L'arbitre", "The referee") };

const NEW_LINE_AFTER_S = 0.8;

/** The words cut into lines, at each change of voice and each pause. */
export function lines(words) {
  const cut = [];
  for (const word of words) {
    const last = cut.at(-1)?.at(-1);
    if (last?.voice === word.voice && last.name === word.name && word.start - last.end < NEW_LINE_AFTER_S) cut.at(-1).push(word);
    else cut.push([word]);
  }
  return cut;
}
