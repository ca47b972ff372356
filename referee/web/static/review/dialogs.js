// The review page's two questions: which fault to add, and what to export.
import { toast } from "../shared/announce.js";
import { openDialog } from "../shared/dialog.js";
import { h } from "../shared/dom.js";
import { t } from "../shared/i18n.js";
import { button } from "../shared/keys.js";
import { fetchFile } from "./player.js";
import { clock, describe } from "./words.js";

const DOWNLOAD_MS = 60_000;

export function askWhichFault(time, faults, add) {
  const option = ([fault, label], index) =>
    button({
      label,
      key: String(index + 1),
      onclick() {
        dialog.close();
        add(fault);
      },
    });
  const dialog = openDialog(
    t(`Qu'a manqué l'arbitre à ${clock(time)} ?`, `What did the referee miss at ${clock(time)}?`),
    h("div", { class: "options" }, faults.map(option)),
  );
}

export async function download(path, name) {
  const href = URL.createObjectURL(await fetchFile(path));
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_MS);
}

export function offerExports(route, id, moment) {
  const formats = [
    ["html", t("Page à envoyer", "Page to send")],
    ["wav", t("Son", "Audio")],
    ["txt", t("Marqueurs Audacity", "Audacity labels")],
    ["vtt", t("Sous-titres", "Subtitles")],
  ];
  function group(title, path, name, offered) {
    const option = ([kind, label]) =>
      button({
        label: `${label} (.${kind})`,
        onclick: () => download(`${path}/export.${kind}`, `${name}.${kind}`).catch((error) => toast(error.message)),
      });
    return h("fieldset", null, h("legend", null, title), h("div", { class: "options" }, offered.map(option)));
  }
  openDialog(
    t("Exporter", "Export"),
    moment && group(`${t("Cette décision", "This call")} (${describe(moment)})`, `${route}/calls/${moment.id}`, `${id}-${moment.id}`, formats),
    group(t("Toute la partie", "The whole game"), route, id, formats.slice(1)),
  ).classList.add("wide");
}
