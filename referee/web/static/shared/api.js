import { t } from "./i18n.js";

/** GETs JSON from a route, or POSTs `body`: a Blob as it is, or else as JSON. A refusal throws an Error whose message is for the players. */
export async function api(path, body) {
  const content = body instanceof Blob ? { body } : { body: JSON.stringify(body), headers: { "Content-Type": "application/json" } };
  const sent = body === undefined ? {} : { method: "POST", ...content };
  const response = await fetch(path, sent).catch(() => null);
  const answer = await response?.json().catch(() => null);
  if (response?.ok) return answer;
  if (response?.status === 413) throw new Error(t("C'est trop long pour l'arbitre.", "That is too long for the referee."));
  throw new Error(answer?.error ?? t("L'arbitre ne répond pas.", "The referee is not answering."));
}
