// Choosing this laptop's profile, and saving a new one.
import { toast } from "../shared/announce.js";
import { api } from "../shared/api.js";
import { h, region } from "../shared/dom.js";
import { field, select } from "../shared/fields.js";
import { t } from "../shared/i18n.js";
import { button } from "../shared/keys.js";

const BUILT_IN = { strict: t("Prudent", "Strict"), normal: "Normal", lenient: t("Sensible", "Lenient") };

export function profilePicker(choices) {
  const element = h("div", { class: "picker" });
  const show = region(element, (profiles, profile) => {
    const options = [...new Set([...profiles, profile])].map((name) => [name, Object.hasOwn(BUILT_IN, name) ? BUILT_IN[name] : name]);
    return select(t("Profil", "Profile"), options, profile, use, { id: "profile" });
  });
  const update = (answer) => {
    Object.assign(choices, answer);
    show(choices.profiles, choices.profile);
  };
  const use = (name) => api("/tune/use", { name }).then(update, (error) => toast(error.message));
  update({});
  return { element, update };
}

/** `thresholds()` gives what to save; with none, the server saves the calibration. */
export function saveForm(page, suggested, thresholds) {
  const name = h("input", { id: "profile-name", type: "text", required: true, maxlength: 40, value: suggested });
  const outcome = h("p", { class: "saved", role: "status" });
  const onsubmit = async (event) => {
    event.preventDefault();
    try {
      page.saved(await api("/tune/save", { name: name.value, thresholds: thresholds?.() }));
      const { profile } = page.choices;
      outcome.textContent = t(`L'arbitre joue maintenant avec « ${profile} ».`, `The referee now plays with “${profile}”.`);
    } catch (error) {
      toast(error.message);
    }
  };
  const save = button({ id: "save", type: "submit", label: t("Garder et utiliser", "Save and use"), icon: "check", class: "primary" });
  return h("form", { class: "stack tight", onsubmit }, h("div", { class: "save" }, field(t("Nom du profil", "Profile name"), name), save), outcome);
}
