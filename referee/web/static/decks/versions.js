import { api } from "../shared/api.js";
import { openDialog } from "../shared/dialog.js";
import { h } from "../shared/dom.js";
import { language, t } from "../shared/i18n.js";
import { button } from "../shared/keys.js";
import { complain, route } from "./saved-deck.js";

/** Lists a deck's earlier versions. take({cards}) is given the one that is picked, which is not saved yet. */
export async function offerVersions(name, take) {
  const { file, versions } = await api(route("versions", { name }));
  function option({ version, replaced }) {
    const when = new Date(replaced).toLocaleString(language, { dateStyle: "long", timeStyle: "medium" });
    function onclick() {
      dialog.close();
      api(route("version", { file, version })).then(take, complain);
    }
    return button({ label: t(`Avant le ${when}`, `Before ${when}`), onclick });
  }
  const hint = versions.length
    ? t("Ouvrez-en une, puis enregistrez-la pour y revenir.", "Open one, then save it to go back to it.")
    : t("Ce paquet n'a pas encore été modifié.", "This deck has not been changed yet.");
  const dialog = openDialog(t("Versions précédentes", "Earlier versions"), h("p", { class: "hint" }, hint), versions.map(option));
}
