// A second recogniser hears a call, and its reading is laid beside the first.
import { api } from "../shared/api.js";
import { h } from "../shared/dom.js";
import { t, unbroken } from "../shared/i18n.js";
import { icon } from "../shared/icons.js";
import { button } from "../shared/keys.js";
import { overlaps, quoted } from "./words.js";

const POLL_MS = 250;
const AGREEMENT = {
  true: t("Les deux écoutes sont d'accord.", "Both readings agree."),
  false: t("Les deux écoutes diffèrent.", "The readings differ."),
  null: t("Le second avis ne peut pas trancher : à vous d'écouter.", "The second opinion cannot tell: listen for yourselves."),
};
const ONLY_A_DOUBT = t("Le second avis a un doute, et n'aurait pas sonné.", "The second opinion is in doubt, and would not ring.");

export const caution = (text) => h("p", { class: "caution" }, icon("warning"), h("span", null, unbroken(text)));

function reading(title, what, words, moment) {
  const word = (each) => [h(overlaps(each, moment) ? "mark" : "span", null, each.text), " "];
  return h(
    "div",
    { class: "reading" },
    h("small", null, title),
    h("strong", null, what ? unbroken(what) : t("aucun mot", "no word")),
    h("p", null, words.map(word)),
  );
}

/** Fills `element`, unless it leaves the page first. `firstRecogniser` is the game's engine and model, or null. */
export async function seekOpinion(element, path, moment, firstRecogniser, engine) {
  if (element.querySelector("progress")) return; // asking again would start a download or a trial over
  const earlier = [...element.querySelectorAll(".readings")]; // they stay until there are new ones
  const show = (...children) => {
    element.replaceChildren(...children);
    element.scrollIntoView({ block: "nearest" }); // on a small screen it lies below the fold
  };
  const [doing, bar] = [h("span"), h("progress", { "aria-hidden": true })];
  show(...earlier, h("p", { class: "row" }, doing, bar));
  let job = { running: true };
  try {
    const { ticket } = await api(`${path}/opinion`, { engine });
    while (job.running && bar.isConnected) {
      const text = `${job.text ?? t("Un autre modèle se prépare", "Another model is getting ready")}…`;
      if (doing.textContent !== text) doing.textContent = text;
      if (job.fraction == null) bar.removeAttribute("value");
      else bar.value = job.fraction;
      await new Promise((done) => setTimeout(done, POLL_MS));
      job = await api(`/replay/opinions/${ticket}`);
    }
  } catch (error) {
    job = { error: error.message };
  }
  if (!bar.isConnected) return;
  if (job.error) return show(...earlier, h("div", { class: "row" }, caution(job.error), askAnother(element, path, moment, firstRecogniser, engine)));
  moment.opinion = job.opinion;
  show(...keptOpinion(element, path, moment, firstRecogniser));
}

function askAnother(element, path, moment, firstRecogniser, lastEngine) {
  const other = lastEngine === "vosk" ? "whisper" : "vosk";
  return button({
    label: t("Demander à ", "Ask ") + { vosk: "Vosk", whisper: "Whisper" }[other],
    class: "small",
    onclick: () => seekOpinion(element, path, moment, firstRecogniser, other),
  });
}

/** What `element` holds once the call has its opinion. */
export function keptOpinion(element, path, moment, firstRecogniser) {
  const { first, second, agrees, unsaved } = moment.opinion;
  const secondRecogniser = `${second.engine} ${second.model}`;
  const agreement = agrees === false && second.call?.doubtful ? ONLY_A_DOUBT : AGREEMENT[agrees];
  const notes = [
    moment.status !== "overturned" && t("La décision tient tant que la table ne l'annule pas.", "The ruling stands unless the table overturns it."),
    secondRecogniser === firstRecogniser && t("Ce modèle arbitrait déjà la partie.", "This model was already judging the game."),
    unsaved,
  ];
  const byHand = moment.status === "added";
  const caller = byHand ? t("La table", "The table") : [t("L'arbitre", "The referee"), firstRecogniser].filter(Boolean).join(" · ");
  return [
    h(
      "div",
      { class: "readings" },
      reading(caller, moment.what, first.words, moment),
      reading(`${t("Second avis", "Second opinion")} · ${secondRecogniser}`, second.heard && quoted(second.heard), second.words, moment),
    ),
    h(
      "div",
      { class: "row" },
      h("p", null, h("strong", null, agreement), " ", notes.filter(Boolean).join(" ")),
      askAnother(element, path, moment, firstRecogniser, second.engine),
    ),
  ];
}
