// Follows the server's long job.
import { toast } from "../shared/announce.js";
import { api } from "../shared/api.js";
import { h } from "../shared/dom.js";
import { t, unbroken } from "../shared/i18n.js";
import { icon } from "../shared/icons.js";
import { button } from "../shared/keys.js";

const POLL_MS = 80;
let latest = null;

// A calibration must not keep the microphone open behind a page that has gone.
addEventListener("pagehide", () => latest && navigator.sendBeacon("/tune/stop"));

export function progressPanel() {
  const [text, bar] = [h("h2", { role: "status" }), h("progress", { "aria-label": t("Avancement", "Progress") })];
  const update = (job) => {
    const wanted = `${job.text ?? t("L'arbitre se prépare", "The referee is getting ready")}…`;
    if (text.textContent !== wanted) text.textContent = wanted;
    if (job.fraction == null) bar.removeAttribute("value");
    else bar.value = job.fraction;
  };
  update({});
  return { element: h("section", { class: "panel stack narrow" }, text, bar), update };
}

/** Resolves to true when the job is done, or to false if `screen` left the page first. */
export async function runJob(screen, path, body, show) {
  const mine = (latest = {});
  await api(path, body);
  while (screen.isConnected && latest === mine) {
    const job = await api("/tune/job");
    if (!job.running && latest === mine) {
      latest = null;
      if (job.error) throw new Error(job.error);
      job.notices.forEach(toast);
      return true;
    }
    show(job);
    await new Promise((done) => setTimeout(done, POLL_MS));
  }
  if (latest === mine) await api("/tune/stop", {});
  return false;
}

/** Has the labelled audio heard, with its progress on `screen`. */
export function study(screen, game) {
  const progress = progressPanel();
  screen.replaceChildren(progress.element);
  return runJob(screen, "/tune/study", { game }, progress.update);
}

export const caution = (text) => h("p", { class: "caution" }, icon("warning"), h("span", null, unbroken(text)));

export const failure = (error, again) =>
  h(
    "section",
    { class: "panel stack narrow", role: "alert" },
    caution(error.message),
    h("div", { class: "row" }, button({ label: t("Recommencer", "Start again"), icon: "undo", class: "primary", onclick: again })),
  );
