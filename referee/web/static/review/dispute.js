// One call, with all that settles it. The instant replay and the review page both show it.
import { api } from "../shared/api.js";
import { h, stylesheet } from "../shared/dom.js";
import { t, unbroken } from "../shared/i18n.js";
import { button } from "../shared/keys.js";
import { caution, keptOpinion, seekOpinion } from "./opinion.js";
import { SLOW } from "./player.js";
import { waveform } from "./waveform.js";
import { describe, look } from "./words.js";

await stylesheet(import.meta.url, "dispute.css");

function facts({ who, confidence, rule, question, status }) {
  const percent = Math.round(confidence * 100);
  const rows = [
    [t("Qui", "Who"), who],
    [t("Confiance", "Confidence"), status !== "added" && t(`${percent}\u00a0%`, `${percent}%`)],
    [t("Règle", "Rule"), unbroken(rule)],
    [t("Question", "Question"), unbroken(question)],
  ];
  const row = ([name, fact]) => fact && h("div", null, h("dt", null, name), h("dd", null, fact));
  return h("dl", { class: "facts" }, rows.map(row).filter(Boolean));
}

/**
 * `path` is the call's route, and `recogniser` the game's engine and model. listen(span, speed) plays it, and rule(name)
 * upholds or overturns it. Returns {element, listen(speed), point(time or null)}.
 */
export function disputePanel(moment, { path, recogniser, listen, rule }) {
  const wave = waveform({ role: "img", "aria-label": `${t("Forme d'onde", "Waveform")}: ${describe(moment)}` }, true);
  const opinion = h("div", { class: "opinion", role: "status" });
  if (moment.opinion) opinion.append(...keptOpinion(opinion, path, moment, recogniser));
  const hear = async (speed) => {
    const span = await sound;
    if (span && element.isConnected) listen(span, speed);
  };
  const needingSound = [
    button({ id: "hear", label: t("Réécouter", "Listen"), icon: "play", key: "R", onclick: () => hear(1) }),
    button({ id: "slowly", label: t("Ralenti", "Slowly"), key: "L", onclick: () => hear(SLOW) }),
    button({ id: "opinion", label: t("Second avis", "Second opinion"), key: "A", onclick: () => seekOpinion(opinion, path, moment, recogniser) }),
  ];
  const ruling = (name, outcome, label, icon, key) =>
    button({ id: name, label, icon, key, class: name, disabled: moment.status === outcome, onclick: () => rule(name) });
  const element = h(
    "div",
    { class: "dispute", role: "group", tabindex: -1, "aria-label": `${describe(moment)}. ${moment.rule}`, "data-status": moment.status },
    h("h3", null, h("span", { class: ["status", look(moment).name] }, moment.label), unbroken(moment.what)),
    wave.element,
    facts(moment),
    h(
      "div",
      { class: "row actions" },
      needingSound,
      h(
        "div",
        { class: "row" },
        ruling("uphold", "upheld", t("Maintenir", "Uphold"), "check", "M"),
        ruling("overturn", "overturned", t("Annuler la décision", "Overturn"), "close", "X"),
      ),
    ),
    opinion,
  );
  const sound = api(path).then(
    ({ start, end, peaks }) => {
      wave.draw({ start, end }, peaks, [moment]);
      return { start, end };
    },
    (error) => {
      wave.element.replaceWith(caution(error.message));
      for (const each of needingSound) each.disabled = true;
    },
  );
  return { element, listen: hear, point: wave.point };
}
