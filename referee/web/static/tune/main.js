// The tuning page: a calibration, advice on the thresholds, the profiles, and the review of a game's doubtful clips.
import { api } from "../shared/api.js";
import { h } from "../shared/dom.js";
import { t } from "../shared/i18n.js";
import { bell, icon } from "../shared/icons.js";
import { calibrationScreen } from "./calibration.js";
import { stopClip } from "./clips.js";
import { failure } from "./job.js";
import { profilePicker, profilesScreen } from "./profiles.js";
import { reviewScreen } from "./review.js";
import { thresholdsScreen } from "./thresholds.js";

const query = new URLSearchParams(location.search);
const game = query.get("game");
const main = h("main", { class: "tune" });
const SCREENS = {
  ...(game && { review: [t("Réécouter", "Review"), "speaker", reviewScreen] }),
  calibrate: [t("Calibrer", "Calibrate"), "microphone", calibrationScreen],
  thresholds: [t("Régler les seuils", "Tune the thresholds"), "sliders", thresholdsScreen],
  profiles: [t("Profils", "Profiles"), "card", profilesScreen],
};

async function start() {
  const choices = await api("/tune/offer");
  const page = { choices, game, budget: Number(query.get("budget") ?? choices.budget), profileChanged };
  const picker = profilePicker(page);
  const tabs = Object.entries(SCREENS).map(([name, [label, picture]]) =>
    h("a", { class: "button ghost", href: `#${name}` }, icon(picture), label),
  );
  const home = h("a", { class: "button ghost", href: "/" }, icon("home"), t("Jouer", "Play"));
  const brand = h("span", { class: "brand" }, bell(), "referee");
  main.before(h("header", { class: "top-bar" }, brand, h("div", { class: "row tabs" }, tabs), h("nav", null, picker.element, home)));

  function profileChanged(answer) {
    Object.assign(choices, answer);
    picker.update();
    // The other screens hold a player's work, and nothing of the present profile.
    if (["thresholds", "profiles"].includes(shownScreen())) show();
  }

  function shownScreen() {
    const first = game ? "review" : choices.named_audio ? "thresholds" : "calibrate";
    return Object.hasOwn(SCREENS, location.hash.slice(1)) ? location.hash.slice(1) : first;
  }

  function show() {
    const name = shownScreen();
    for (const tab of tabs) tab.setAttribute("aria-current", tab.hash === `#${name}` ? "page" : "false");
    document.title = `${SCREENS[name][0]} · referee`;
    stopClip();
    const screen = h("div", { class: "contents" });
    main.replaceChildren(screen);
    SCREENS[name][2](screen, page).catch((error) => screen.replaceChildren(failure(error, show)));
  }

  addEventListener("hashchange", show);
  show();
}

document.body.prepend(main);
start().catch((error) => main.replaceChildren(failure(error, () => location.reload())));
