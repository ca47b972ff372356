// One minute around the table: the room, each voice, the bell and a knock.
import { api } from "../shared/api.js";
import { h, region, setVars } from "../shared/dom.js";
import { field } from "../shared/fields.js";
import { t, unbroken } from "../shared/i18n.js";
import { icon } from "../shared/icons.js";
import { button } from "../shared/keys.js";
import { speech } from "../shared/speech.js";
import { number } from "./figures.js";
import { caution, failure, progressPanel, runJob } from "./job.js";
import { saveForm } from "./profiles.js";

const METER_FLOOR_DB = -60;
const CLEAR_DB = 45;
const PICTURES = { room: "microphone", bell: "bell", knock: "up" };

export async function calibrationScreen(screen, page) {
  const { choices } = page;
  const name = (_, seat) => h("input", { type: "text", maxlength: 24, value: choices.players[seat] ?? "", required: seat === 0 });
  const names = Array.from({ length: choices.most_players }, name);
  const again = () => calibrationScreen(screen, page);
  const onsubmit = (event) => {
    event.preventDefault();
    choices.players = names.map(({ value }) => value.trim()).filter(Boolean);
    // A stage of its own, so that leaving it stops the job.
    const stage = h("div", { class: "contents" });
    screen.replaceChildren(stage);
    calibrate(stage, page, again).catch((error) => stage.replaceChildren(failure(error, again)));
  };
  screen.replaceChildren(
    h(
      "form",
      { class: "panel stack narrow", onsubmit },
      h("h1", null, t("Une minute pour faire connaissance", "A minute to get acquainted")),
      h(
        "ol",
        { class: "steps" },
        h("li", null, t("Posez l'ordinateur et asseyez-vous comme pour jouer.", "Place the laptop and sit as you will for the game.")),
        h("li", null, t("Gardez le silence quatre secondes.", "Keep quiet for four seconds.")),
        h("li", null, t("Chacun lit quelques mots à l'écran, de sa voix habituelle.", "Each player reads a few words from the screen, in their usual voice.")),
        h("li", null, t("Un coup de sonnette, un coup sur la table, et c'est fini.", "One ring of the bell, one knock on the table, and it is done.")),
      ),
      h(
        "fieldset",
        null,
        h("legend", null, t("Qui joue ? Mêmes prénoms que dans la partie.", "Who plays? Use the same names as in the game.")),
        h("div", { class: "names" }, names.map((input, seat) => field(t(`Joueur ${seat + 1}`, `Player ${seat + 1}`), input))),
      ),
      button({ id: "calibrate", type: "submit", label: t("Commencer", "Start"), icon: "microphone", class: "primary large" }),
      h("p", { class: "hint" }, t("Le son n'est pas gardé : seulement quelques mesures, sur cet ordinateur.", "The audio is not kept: only a few measurements, on this laptop.")),
    ),
  );
}

async function calibrate(stage, page, again) {
  const [waiting, prompting] = [progressPanel(), promptPanel(again)];
  const show = (job) => {
    const panel = job.prompt ? prompting : waiting;
    if (!panel.element.isConnected) stage.replaceChildren(panel.element);
    panel.update(job);
  };
  show({});
  if (await runJob(stage, "/tune/calibrate", { players: page.choices.players }, show)) {
    stage.replaceChildren(results(await api("/tune/calibration"), page, again));
  }
}

function promptPanel(stop) {
  const [words, level] = [h("div", { class: "prompt", "aria-live": "assertive" }), h("span", { class: "level" })];
  const bar = h("progress", { "aria-label": t("Avancement", "Progress") });
  const showWords = region(words, (kind, instruction, said) => [
    PICTURES[kind] && icon(PICTURES[kind]),
    h("h1", null, unbroken(instruction)),
    said && h("p", { class: kind, lang: speech.code }, unbroken(said)),
  ]);
  const update = ({ prompt, fraction }) => {
    showWords(prompt.kind, prompt.instruction, prompt.words);
    setVars(level, { level: Math.max(0, 1 - prompt.level_db / METER_FLOOR_DB) });
    bar.value = fraction;
  };
  const leave = button({ id: "stop", label: t("Arrêter", "Stop"), icon: "close", class: "quiet small", onclick: stop });
  return { element: h("section", { class: "panel stack narrow centred" }, bar, words, h("div", { class: "level-row" }, icon("microphone"), level), leave), update };
}

function results(found, page, again) {
  const mark = (good, label) => h("span", { class: ["mark", good && "good"] }, icon(good ? "check" : "close"), label);
  const player = ({ name, above_noise_db: over, too_far: far, right, words, voice_learnt: learnt }) =>
    h(
      "tr",
      null,
      h("th", { scope: "row" }, h("bdi", null, name)),
      h("td", null, h("div", { class: "level-row" }, h("span", { class: "level", vars: { level: Math.max(0, over / CLEAR_DB) } }), `${number(over)}\u00a0dB`)),
      h("td", null, mark(!far, far ? t("Trop loin", "Too far") : t("Bien", "Good"))),
      h("td", null, `${right}/${words}`),
      h("td", null, mark(learnt, learnt ? t("Apprise", "Learnt") : t("Non", "No"))),
    );
  const titles = ["", t("Au-dessus du bruit", "Above the noise"), "Distance", t("Bien jugés", "Ruled right"), t("Voix", "Voice")];
  const { bell, knock } = found.sounds;
  return h(
    "section",
    { id: "results", class: "panel stack narrow" },
    h("h1", null, found.verdict),
    h("table", null, h("tr", null, titles.map((title) => h("th", { scope: "col" }, title))), found.players.map(player)),
    h(
      "p",
      { class: "row" },
      mark(bell, bell ? t("Sonnette reconnue", "Bell recognised") : t("Pas de sonnette reconnue", "No bell recognised")),
      mark(knock, knock ? t("Coup reconnu", "Knock recognised") : t("Pas de coup reconnu", "No knock recognised")),
    ),
    found.advice.map(caution),
    saveForm(page, "calibration"),
    h("div", { class: "row" }, button({ label: t("Recommencer", "Start again"), icon: "undo", class: "quiet small", onclick: again })),
  );
}
