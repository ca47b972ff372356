import { h } from "../../shared/dom.js";
import { checkbox, field, number, select } from "../../shared/fields.js";
import { t } from "../../shared/i18n.js";
import { capital, no, quoted, speech, yes } from "../../shared/speech.js";

export const FAULTS = {
  ...(speech.faults.some(([fault]) => fault === "si") && { si: t("Répondre « si »", "Answering “si”") }),
  repeat: t("Trois fois la même réponse", "The same answer three times"),
  timeout: t("Trop attendre", "Waiting too long"),
  refusal: t("Refuser de répondre", "Refusing to answer"),
  nod: t("Un signe de tête", "A nod"),
};

const MISREADING = [
  ["flag", t("Le signaler", "Point it out")],
  ["void", t("La faute ne compte pas", "The fault does not count")],
  ["off", t("Ne rien dire", "Say nothing")],
];

const toggled = (list, item, present) => [...list.filter((other) => other !== item), ...(present ? [item] : [])];

const group = (legend, ...controls) => h("fieldset", { class: "stack tight" }, h("legend", null, legend), controls);

/** For the whole table's rules or for one player: both have `faults_off`. */
export function faultTicks(target, changed, ...more) {
  const tick = ([fault, label]) =>
    checkbox(label, !target.faults_off.includes(fault), (on) =>
      changed((target.faults_off = toggled(target.faults_off, fault, !on))),
    );
  return group(
    t(`Les fautes, en plus de ${yes} et ${no}`, `Faults, besides ${yes} and ${no}`),
    Object.entries(FAULTS).map(tick),
    more,
  );
}

export function deckTicks(setup, choices, changed) {
  const deck = ({ name, label, level }) =>
    h(
      "div",
      { class: "deck-tick" },
      checkbox(label, setup.decks.includes(name), (on) => changed((setup.decks = toggled(setup.decks, name, on)))),
      level && h("small", null, level),
    );
  const fromFiles = setup.decks.filter((name) => choices.decks.every((known) => known.name !== name));
  return h("div", { class: "stack tight", "data-field": "decks" }, [...choices.decks, ...fromFiles.map((name) => ({ name, label: name }))].map(deck));
}

export function houseRules(setup, choices, changed) {
  const { rules } = setup;
  const amount = (label, key, step) => number(label, rules, key, changed, { step, min: 0 });
  const wordsTick = (rule) => {
    const label = speech[rule].map((word, index) => quoted(index ? word : capital(word))).join(", ");
    return label ? checkbox(`${label}…`, rules[rule], (on) => changed((rules[rule] = on))) : null;
  };
  const text = (label, value, write, attributes) =>
    field(
      label,
      h("input", {
        type: "text",
        value,
        spellcheck: "false",
        oninput: (event) => changed(write(event.target.value)),
        ...attributes,
      }),
    );

  return h(
    "details",
    { class: "panel house-rules", open: Boolean(setup.answers_only) },
    h("summary", null, h("h2", null, t("Règles maison", "House rules"))),
    h(
      "div",
      null,
      faultTicks(
        rules,
        changed,
        wordsTick("slang"),
        wordsTick("hums"),
      ),
      group(
        t("Le temps, en secondes", "Time, in seconds"),
        amount(t("Pour répondre", "To answer"), "answer_timeout", "any"),
        !setup.classroom && amount(t("Pour un enfant", "For a child"), "child_answer_timeout", "any"),
        !setup.classroom && amount(t("Pour sonner après l'arbitre", "To ring after the referee"), "race_window", "any"),
      ),
      group(
        setup.classroom ? t("Les mots", "The words") : t("Le plateau", "The board"),
        !setup.classroom && text(
          t("Piste (. simple, D dring, * centre)", "Track (. plain, D ding, * centre)"),
          rules.track,
          (track) => (rules.track = track),
          { id: "track", "data-field": "track", maxlength: choices.longest_track },
        ),
        !setup.classroom && amount(t("Cases d'avance des enfants", "Children's head start"), "child_head_start", 1),
        text(
          t("Autres mots interdits, séparés par des virgules", "More banned words, with commas between"),
          rules.extra_words.join(", "),
          (words) => (rules.extra_words = words.split(/[,;]/).map((each) => each.trim()).filter(Boolean)),
          { id: "extra-words", "data-field": "extra_words", placeholder: speech.examples.join(", "), maxlength: 400 },
        ),
      ),
      group(
        t("Les cartes", "The cards"),
        !setup.classroom && deckTicks(setup, choices, changed),
        select(t("Question mal lue", "A misread question"), MISREADING, rules.misreading, (value) =>
          changed((rules.misreading = value)),
        ),
        checkbox(t("Juger toutes les voix", "Judge every voice"), setup.answers_only, (on) =>
          changed((setup.answers_only = on)),
        ),
      ),
    ),
  );
}
