// The tuning page: a calibration, the thresholds' curve, and the review of a game's doubtful clips.
import { api } from "../shared/api.js";
import { h } from "../shared/dom.js";
import { t } from "../shared/i18n.js";
import { bell, icon } from "../shared/icons.js";
import { calibrationScreen } from "./calibration.js";
import { stopClip } from "./clips.js";
import { failure } from "./job.js";
import { profilePicker } from "./profiles.js";
import { reviewScreen } from "./review.js";
import { thresholdsScreen } from "./thresholds.js";

const query = new URLSearchParams(location.search);
const game = query.get("game");
const main = h("main", { class: "tune" });
const SCREENS = {
  ...(game && { review: [t("Réécouter", "Review"), "speaker", reviewScreen] }),
  calibrate: [t("Calibrer", "Calibrate"), "microphone", calibrationScreen],
  thresholds: [t("Régler les seuils", "Tune the thresholds"), "sliders", thresholdsScreen],
};

async function start() {
  const choices = await api("/tune/offer");
  const picker = profilePicker(choices);
  const page = { choices, game, budget: Number(query.get("budget") ?? choices.budget), saved: picker.update };
  const tabs = Object.entries(SCREENS).map(([name, [label, picture]]) =>
    h("a", { class: "button ghost", href: `#${name}` }, icon(picture), label),
  );
  const home = h("a", { class: "button ghost", href: "/" }, icon("home"), t("Jouer", "Play"));
  const brand = h("span", { class: "brand" }, bell(), "referee");
  main.before(h("header", { class: "top-bar" }, brand, h("div", { class: "row tabs" }, tabs), h("nav", null, picker.element, home)));

  const show = () => {
    const first = game ? "review" : choices.named_audio ? "thresholds" : "calibrate";
    const name = Object.hasOwn(SCREENS, location.hash.slice(1)) ? location.hash.slice(1) : first;
    for (const tab of tabs) tab.setAttribute("aria-current", tab.hash === `#${name}` ? "page" : "false");
    document.title = `${SCREENS[name][0]} · referee`;
    stopClip();
    const screen = h("div", { class: "contents" });
    main.replaceChildren(screen);
    SCREENS[name][2](screen, page).catch((error) => screen.replaceChildren(failure(error, show)));
  };
  addEventListener("hashchange", show);
  show();
}

document.body.prepend(main);
start().catch((error) => main.replaceChildren(failure(error, () => location.reload())));
