import { h, region } from "../shared/dom.js";
import { language, t } from "../shared/i18n.js";
import { bell } from "../shared/icons.js";
import { button } from "../shared/keys.js";
import { openDialog } from "../shared/dialog.js";
import { quoted, speech } from "../shared/speech.js";
import { extensions } from "./extensions.js";
import { howToPlay } from "./how-to-play.js";
import { phonesPanel } from "./phones.js";
import { stopButton } from "./program.js";
import { levelMeter, soundPanel } from "./sound.js";

/** Whether the referee listens, in a word: [look, text]. */
function hearing({ status, state, linked }) {
  if (!linked) return ["bad", t("Déconnecté", "Disconnected")];
  if (status.awaits_resume) return ["off", t("En pause : attend ", "Paused: waiting for ") + quoted(speech.orders.ways.resume)];
  if (status.paused) return ["off", t("En pause : n'écoute pas", "Paused: not listening")];
  if (status.trouble) return ["bad", t("N'entend rien", "Hears nothing")];
  if (state.engine.loading) return ["off", t("L'arbitre se prépare…", "The referee is getting ready…")];
  if (!status.engine) return ["off", t("Au clavier : n'écoute pas", "Keys only: not listening")];
  if (!state.playing) return ["off", t("Essai du micro", "Microphone check")];
  if (status.input_ended) return ["off", t("Fichier terminé", "End of the file")];
  if (status.playing) return ["off", t("Réécoute", "Replaying")];
  if (status.lagging) return ["bad", t("Écoute, en retard", "Listening, late")];
  return status.listening
    ? ["on", t("L'arbitre écoute", "The referee is listening")]
    : ["off", t("N'écoute pas", "Not listening")];
}

export function topBar(table) {
  const lamps = h("div", { class: "lamps", role: "status" });
  const showLamps = region(lamps, ([look, text], recording) => [
    h("span", { id: "hearing", class: ["lamp", look] }, text),
    h(
      "span",
      { id: "recording", class: ["lamp", recording ? "recording" : "off"] },
      recording ? t("Enregistre", "Recording") : t("N'enregistre pas", "Not recording"),
    ),
  ]);
  const opens = (label, icon, panel) =>
    button({ label, icon, class: "ghost", onclick: () => openDialog(label, panel(table)) });
  const other = language === "fr" ? "en" : "fr";
  const help = howToPlay(table);
  const bar = h(
    "header",
    { class: "top-bar" },
    h("span", { class: "brand" }, bell(), "referee"),
    h("div", { class: "hearing" }, levelMeter(table), lamps),
    h(
      "nav",
      null,
      help,
      extensions("barTool").map((make) => make(table)),
      opens(t("Son", "Sound"), "microphone", soundPanel),
      opens(t("Téléphones", "Phones"), "phone", phonesPanel),
      button({
        label: other.toUpperCase(),
        class: "ghost language",
        lang: other,
        "aria-label": t("English", "Français"),
        onclick: () => table.send("language", { language: other }),
      }),
      stopButton(table),
    ),
  );
  return table.watch(bar, ({ state, status, linked }) => {
    showLamps(hearing(table), linked && status.recording && !status.paused);
    help.hidden = !state.playing; // the set-up screen has its own
  });
}
