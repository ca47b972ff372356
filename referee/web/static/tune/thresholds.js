// One sentence of advice and, folded away, the curve, the sliders and the errors that they leave.
import { toast } from "../shared/announce.js";
import { api } from "../shared/api.js";
import { h, region } from "../shared/dom.js";
import { number as numberField } from "../shared/fields.js";
import { t, unbroken } from "../shared/i18n.js";
import { icon } from "../shared/icons.js";
import { button } from "../shared/keys.js";
import { kindName, place, playButton } from "./clips.js";
import { curve } from "./curve.js";
import { between, number, percent, rate } from "./figures.js";
import { caution, study } from "./job.js";
import { nameToSave, profileLabel, save, saveForm } from "./profiles.js";

const SOUNDS = { bell_confidence: "bell", knock_confidence: "knock" };

/** On the latest games and not only on the one reviewed, since a change is checked on other games. */
export async function thresholdsScreen(screen, page) {
  if (!(await study(screen))) return;
  const ontoggle = () => (page.unfolded = details.open);
  const details = h("details", { id: "details", class: "details", open: page.unfolded, ontoggle });
  const summary = h("summary", null, t("Voir les détails et régler à la main", "See the details and tune by hand"));
  const propose = async () => {
    const proposal = await api("/tune/propose", { budget: page.budget });
    details.replaceChildren(summary, thresholdEditor(page, proposal, () => propose().catch((error) => toast(error.message))));
    screen.replaceChildren(h("div", { class: "advice" }, advice(page, proposal), details));
  };
  await propose();
}

function advice(page, proposal) {
  const adopt = () => save(page, nameToSave(page.choices), proposal.proposed.thresholds).catch((error) => toast(error.message));
  return h(
    "section",
    { class: "panel stack narrow centred" },
    h("p", { class: "hint" }, t("Profil actuel : ", "Present profile: "), h("bdi", null, profileLabel(page.choices.profile))),
    h("h1", { id: "advice" }, unbroken(proposal.advice)),
    proposal.change
      ? button({ id: "adopt", label: t("Utiliser ce réglage", "Use this setting"), icon: "check", class: "primary large", onclick: adopt })
      : h("a", { id: "play", class: "button primary large", href: "/" }, icon("play"), t("Retourner jouer", "Back to the game")),
  );
}

function thresholdEditor(page, proposal, proposeAgain) {
  const thresholds = { ...proposal.proposed.thresholds };
  const [counts, errors] = [h("div", { class: "counts", "aria-live": "polite" }), h("ul", { class: "errors" })];
  const [showCounts, showErrors] = [region(counts, drawCounts), region(errors, drawErrors)];
  const warning = h("div", { id: "worse", role: "status" });
  const showWarning = region(warning, (text) => text && caution(text));
  let asked = 0;

  async function set(values) {
    Object.assign(thresholds, values);
    for (const slider of sliders) slider.update(thresholds);
    const mine = ++asked;
    const tried = await api("/tune/try", { thresholds }).catch((error) => toast(error.message));
    if (!tried || mine !== asked) return;
    chart.move(tried.fault);
    showCounts(tried.fault, tried.bell, tried.knock);
    showErrors(tried.errors, tried.more_errors);
    showWarning(losses(proposal.present, tried));
  }

  const chart = curve(proposal, (point) => set(point.thresholds));
  const measured = page.choices.settings.filter(({ name }) => !SOUNDS[name] || proposal.proposed[SOUNDS[name]]);
  const sliders = measured.map((setting) => slider(setting, set));
  const preset = (id, label, from) => button({ id, label, class: "small", onclick: () => set(from.thresholds) });
  const key = (kind, label) => h("span", { class: ["key", kind] }, label);
  const panel = (kind, title, ...children) => h("section", { class: ["panel stack", kind] }, h("h2", null, title), children);
  const length = `${number(proposal.seconds / 60, 1)} min`;
  set({});

  return h(
    "div",
    { class: "threshold-editor" },
    h(
      "div",
      { class: "stack" },
      panel(
        "chart",
        t("Manquer une faute, ou sonner à tort", "Miss a fault, or ring wrongly"),
        counts,
        chart.element,
        h(
          "p",
          { class: "row hint" },
          key("yours", t("Les curseurs", "The sliders")),
          key("present", t("Profil actuel", "Present profile")),
          key("band", t(`Incertitude à 95 %, sur ${length} de son`, `95% interval, on ${length} of audio`)),
        ),
      ),
      panel("wrong", t("Ce qui reste mal jugé", "What is still ruled wrongly"), errors),
    ),
    h(
      "div",
      { class: "stack" },
      panel(
        "sliders",
        t("Certitude exigée pour sonner", "How sure before ringing"),
        h("div", { class: "stack tight" }, sliders.map(({ element }) => element)),
        h(
          "div",
          { class: "save" },
          numberField(t("Budget : à tort par heure", "Budget: wrong rings an hour"), page, "budget", proposeAgain, { id: "budget", min: 0, max: 1000, step: "any" }),
          proposal.change && preset("proposed", t("Proposition", "Proposal"), proposal.proposed),
          preset("present", t("Actuel", "Present"), proposal.present),
        ),
        warning,
        saveForm(page, nameToSave(page.choices), () => thresholds),
      ),
      panel("check", t("Peut-on s'y fier ?", "Can it be trusted?"), heldOut(proposal), proposal.cautions.map(caution)),
    ),
  );
}

/** What the sliders do worse than the present profile, or "" if nothing. */
function losses(present, tried) {
  const total = (counts, key) => ["fault", ...Object.values(SOUNDS)].reduce((sum, family) => sum + (counts[family]?.[key] ?? 0), 0);
  const [missed, wrong] = ["missed", "wrong"].map((key) => total(tried, key) - total(present, key));
  const worse = [missed > 0 && t(`en manque ${missed} de plus`, `misses ${missed} more`), wrong > 0 && t(`sonne à tort ${wrong} fois de plus`, `gets ${wrong} more wrong`)];
  const said = worse.filter(Boolean).join(t(" et ", " and "));
  return said && t(`Ce réglage ${said} que le profil actuel.`, `This setting ${said} than the present profile.`);
}

function slider({ name, label, low, high }, set) {
  const oninput = () => set({ [name]: input.valueAsNumber });
  const input = h("input", { id: name, type: "range", min: low, max: high, step: 0.005, oninput });
  const shown = h("span");
  const update = (thresholds) => {
    input.value = thresholds[name];
    shown.textContent = percent(thresholds[name]);
  };
  return { element: h("label", { class: "slider" }, h("span", null, unbroken(label)), input, shown), update };
}

function drawCounts(fault, bell, knock) {
  const count = (id, figure, label, detail) => h("div", { id }, h("strong", null, figure), h("span", null, label), h("small", { class: "hint" }, detail));
  const sound = (id, tally, label) => tally && count(id, `${tally.due - tally.missed}/${tally.due}`, label, t(`${tally.wrong} à tort`, `${tally.wrong} wrong`));
  return [
    count("missed", `${fault.missed}/${fault.due}`, t("fautes manquées", "faults missed"), `${percent(fault.missed_share)} (${between(fault.missed_interval, percent)})`),
    count("wrong", String(fault.wrong), t("à tort", "wrong rings"), `${rate(fault.wrong_an_hour)} ${t("par heure", "an hour")} (${between(fault.wrong_interval, rate)})`),
    sound("bells", bell, t("sonnettes", "bells")),
    sound("knocks", knock, t("coups", "knocks")),
  ];
}

function drawErrors(errors, more) {
  const row = (spot) =>
    h(
      "li",
      null,
      playButton(spot.number, { id: `play-${spot.number}`, bare: true, class: "small" }),
      h("span", { class: ["badge", spot.error] }, spot.error === "missed" ? t("Manqué", "Missed") : t("À tort", "Wrong")),
      h("strong", null, kindName(spot.kind), " ", percent(spot.confidence)),
      h("span", { class: "heard", title: spot.heard }, spot.heard ? t(`entendu : ${spot.heard}`, `heard: ${spot.heard}`) : t("rien d'entendu", "nothing heard")),
      h("small", { class: "hint", title: spot.source }, place(spot)),
    );
  if (!errors.length) return h("li", { class: "none" }, t("Rien : tout est bien jugé avec ces seuils.", "Nothing: all is ruled right with these thresholds."));
  return [errors.map(row), more > 0 && h("li", { class: "none" }, t(`… et ${more} de plus.`, `… and ${more} more.`))];
}

function heldOut({ held_out: check, verdict: conclusion }) {
  const row = (label, tally) => h("tr", null, h("th", { scope: "row" }, label), h("td", null, `${tally.missed}/${tally.due}`), h("td", null, String(tally.wrong)));
  const titles = [t("Laissé de côté", "Held out"), t("Manquées", "Missed"), t("À tort", "Wrong")];
  return [
    check && h("table", null, h("tr", null, titles.map((title) => h("th", { scope: "col" }, title))), row(t("Profil actuel", "Present profile"), check.present), row(t("Seuils essayés", "Thresholds tried"), check.proposed)),
    h("p", { id: "verdict" }, unbroken(conclusion)),
  ];
}
