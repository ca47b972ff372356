import { choice } from "../../../shared/fields.js";
import { t } from "../../../shared/i18n.js";

/** On the set-up screen: who reads to a class. */
export function classReader(setup, changed) {
  const chosen = { reader: setup.read_aloud ? "referee" : setup.classroom.teacher_reads ? "teacher" : "players" };
  function picked(reader) {
    setup.read_aloud = reader === "referee";
    setup.classroom.teacher_reads = reader === "teacher";
    changed();
  }
  const options = [
    ["teacher", t("Le prof", "The teacher"), t("ou un meneur", "or a host")],
    ["referee", t("L'arbitre", "The referee"), t("à voix haute", "aloud")],
    ["players", t("Les joueurs", "The players"), t("tour à tour", "in turn")],
  ];
  return choice(t("Qui lit les cartes ?", "Who reads the cards?"), options, chosen, "reader", picked);
}
