// What both the list and the editor do with a deck that is saved.
import { toast } from "../shared/announce.js";
import { api } from "../shared/api.js";
import { h } from "../shared/dom.js";
import { t } from "../shared/i18n.js";
import { icon } from "../shared/icons.js";
import { button } from "../shared/keys.js";

export const route = (path, query) => `/decks/${path}?${new URLSearchParams(query)}`;

export const complain = (error) => toast(error.message);

export const countCards = (count) => t(`${count} ${count > 1 ? "cartes" : "carte"}`, `${count} ${count === 1 ? "card" : "cards"}`);

export const play = (name) => api("/decks/play", { name }).then(() => location.assign("/"), complain);

/** A name that no deck has and that suits a file, as near to `wanted` as may be. */
export function freeName(wanted, { taken, longest_name: longest }) {
  const base = wanted.replace(/[\\/:*?"<>|]/g, " ").slice(0, longest - 4).replace(/^[ .~-]+|[ .]+$/g, "");
  const isTaken = (name) => taken.some((each) => each.localeCompare(name, "fr", { sensitivity: "base" }) === 0);
  let name = base;
  for (let number = 2; isTaken(name); number++) name = `${base} ${number}`;
  return name;
}

export const copyName = (label, names) => freeName(t("Copie de ", "Copy of ") + label, names);

export const bareLink = (href, picture, label) =>
  h("a", { class: "button bare", href, title: label, "aria-label": label }, icon(picture));

export function printAndDownload(name) {
  function print() {
    const sheets = open(route("sheets", { name }));
    sheets?.addEventListener("load", () => sheets.print());
  }
  const download = bareLink(route("download", { name }), "download", t("Télécharger", "Download"));
  download.download = "";
  return [button({ label: t("Imprimer", "Print"), icon: "print", bare: true, onclick: print }), download];
}
