// Choosing this laptop's profile, saving one and deleting one.
import { toast } from "../shared/announce.js";
import { api } from "../shared/api.js";
import { openDialog } from "../shared/dialog.js";
import { h, region } from "../shared/dom.js";
import { field, select } from "../shared/fields.js";
import { t } from "../shared/i18n.js";
import { icon } from "../shared/icons.js";
import { button } from "../shared/keys.js";
import { caution } from "./job.js";

const BUILT_IN = new Map([
  ["strict", [t("Prudent", "Strict"), t("Sonne moins souvent à tort", "Fewer wrong rings")]],
  ["normal", ["Normal", t("Le réglage d'origine", "The original setting")]],
  ["lenient", [t("Sensible", "Lenient"), t("Manque moins de fautes", "Fewer missed faults")]],
]);

export const profileLabel = (name) => BUILT_IN.get(name)?.[0] ?? name;

const change = (page, path, name) => api(path, { name }).then(page.profileChanged, (error) => toast(error.message));

export function profilePicker(page) {
  const element = h("div", { class: "picker" });
  const show = region(element, (profiles, profile) => {
    const options = [...new Set([...profiles, profile])].map((name) => [name, profileLabel(name)]);
    return select(t("Profil", "Profile"), options, profile, (name) => change(page, "/tune/use", name), { id: "profile" });
  });
  const update = () => show(page.choices.profiles, page.choices.profile);
  update();
  return { element, update };
}

export async function profilesScreen(screen, page) {
  const row = (name) =>
    h(
      "li",
      null,
      h("span", null, h("strong", null, profileLabel(name)), BUILT_IN.has(name) && h("small", { class: "hint" }, BUILT_IN.get(name)[1])),
      !BUILT_IN.has(name) && button({ label: t("Effacer", "Delete"), icon: "close", class: "quiet small", onclick: () => askToDelete(page, name) }),
      name === page.choices.profile
        ? h("span", { class: "mark good" }, icon("check"), t("En service", "In use"))
        : button({ label: t("Utiliser", "Use"), class: "small", onclick: () => change(page, "/tune/use", name) }),
    );
  const list = h("ul", { class: "profiles" }, page.choices.profiles.map(row));
  screen.replaceChildren(h("section", { class: "panel stack narrow" }, h("h1", null, t("Avec quel profil jouer ?", "Which profile to play with?")), list));
}

function askToDelete(page, name) {
  const erase = () => {
    dialog.close();
    change(page, "/tune/delete", name);
  };
  const dialog = openDialog(
    t("Effacer ce profil ?", "Delete this profile?"),
    h("p", null, t(`« ${name} » sera effacé pour de bon.`, `“${name}” will be gone for good.`)),
    h(
      "div",
      { class: "row" },
      button({ label: t("Garder", "Keep"), class: "primary", autofocus: true, onclick: () => dialog.close() }),
      button({ id: "delete", label: t("Effacer", "Delete"), onclick: erase }),
    ),
  );
}

/** The profile in use if it is the table's own, or else a name that overwrites none. */
export function nameToSave({ profiles, profile }) {
  if (profiles.includes(profile) && !BUILT_IN.has(profile)) return profile;
  const taken = new Set(profiles.map((name) => name.toLowerCase()));
  const stem = t("salon", "home");
  let name = stem;
  for (let count = 2; taken.has(name); count++) name = `${stem} ${count}`;
  return name;
}

const nowInUse = ({ profile }) => t(`L'arbitre joue maintenant avec « ${profile} ».`, `The referee now plays with “${profile}”.`);

/** With no thresholds, the server saves the calibration. */
export async function save(page, name, thresholds) {
  page.profileChanged(await api("/tune/save", { name, thresholds }));
  if (thresholds) toast(nowInUse(page.choices)); // their screen is drawn afresh
}

/** `thresholds()` gives what to save. */
export function saveForm(page, suggested, thresholds) {
  const name = h("input", { id: "profile-name", type: "text", required: true, maxlength: 40, value: suggested });
  const outcome = h("div", { role: "status" });
  const onsubmit = async (event) => {
    event.preventDefault();
    try {
      await save(page, name.value, thresholds?.());
      outcome.replaceChildren(h("p", { class: "saved" }, nowInUse(page.choices)));
    } catch (error) {
      outcome.replaceChildren(caution(error.message));
    }
  };
  const submit = button({ id: "save", type: "submit", label: t("Garder et utiliser", "Save and use"), icon: "check", class: !thresholds && "primary" });
  return h("form", { class: "stack tight", onsubmit }, h("div", { class: "save" }, field(t("Nom du profil", "Profile name"), name), submit), outcome);
}
