import { toast } from "./announce.js";
import { t } from "./i18n.js";

const modules = new Map();
let failed = false;

/** One of a game's modules, or null if it could not be fetched. */
export function gameModule(game, part) {
  const path = `../games/${game}/${part}.js`;
  // Once each: in Safari, a second import() resolves before the module's top-level await has ended.
  if (!modules.has(path)) modules.set(path, import(path));
  return modules.get(path).catch((error) => {
    failed = true;
    console.error(error);
    toast(t("La page est incomplète : rechargez-la.", "The page is incomplete: reload it."));
    return null;
  });
}

/** For when the link is back: a browser never tries a failed import again, short of a reload. */
export const reloadIfIncomplete = () => failed && location.reload();
