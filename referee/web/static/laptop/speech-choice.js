import { choice } from "../shared/fields.js";
import { t } from "../shared/i18n.js";
import { speech, speeches } from "../shared/speech.js";

/** The language to play in. The page is loaded again when it changes, so `before` has to save the form. */
export function speechChoice(table, before) {
  const options = speeches.map((each) => [each.code, each.name]);
  return choice(t("Vous parlez", "You speak"), options, { speech: speech.code }, "speech", (code) => {
    before();
    table.send("speech", { speech: code });
  });
}
