// One player's head start, and the faults that they are spared.
import { openDialog } from "../../shared/dialog.js";
import { number } from "../../shared/fields.js";
import { t } from "../../shared/i18n.js";
import { button } from "../../shared/keys.js";
import { FAULTS, faultTicks } from "./house-rules.js";

const MOST_AHEAD = 99; // the server knows what the track allows

const sameName = (one, other) => one.trim().localeCompare(other.trim(), "fr", { sensitivity: "base" }) === 0;

function ahead(count, { travel }) {
  const s = count > 1 ? "s" : "";
  return travel ? t(`${count} carte${s} d'avance`, `${count} card${s} ahead`) : t(`${count} case${s} d'avance`, `${count} square${s} ahead`);
}

/** It is given to a person, not to a row: under another name it lapses, and under theirs it is back. */
export function helpingHand(player, rules) {
  const none = () => ({ head_start: 0, faults_off: [] });
  let given = { head_start: player.head_start ?? 0, faults_off: player.faults_off ?? [] };
  let owner = player.name;
  const read = () => (!owner.trim() || sameName(owner, player.name) ? given : none());

  function summary() {
    const { head_start: own, faults_off: spared } = read();
    const squares = own || (player.child && rules.child_head_start);
    const allowed = spared.map((fault) => FAULTS[fault]?.toLowerCase()).filter(Boolean).join(", ");
    return [squares > 0 && ahead(squares, rules), allowed && t("permis : ", "allowed: ") + allowed].filter(Boolean).join(" · ");
  }

  function open(name, changed) {
    [given, owner] = [read(), player.name];
    const label = rules.travel ? t("Cartes d'avance", "Head start, in cards") : t("Cases d'avance", "Head start, in squares");
    const counted = (count) => changed((given.head_start = Math.min(Math.max(Math.round(count) || 0, 0), MOST_AHEAD)));
    const dialog = openDialog(
      t(`Coup de pouce pour ${name}`, `A helping hand for ${name}`),
      number(label, given, "head_start", counted, { id: "head-start", min: 0 }),
      faultTicks(given, changed),
      button({ label: t("C'est noté", "Done"), icon: "check", class: "primary", onclick: () => dialog.close() }),
    );
  }

  /** For when a name has been typed in full: what a nameless row was given is now theirs. */
  function named() {
    if (!owner.trim()) owner = player.name;
  }

  return { read, summary, open, named };
}
