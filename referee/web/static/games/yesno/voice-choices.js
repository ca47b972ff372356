// On the set-up screen: whether the referee reads, how fast, and whether it announces the turns.
import { h } from "../../shared/dom.js";
import { checkbox, choice } from "../../shared/fields.js";
import { t } from "../../shared/i18n.js";

/** refresh(players) follows any edit, and returns whether the referee will speak. A class has its own `whoReads`. */
export function voiceChoices(setup, changed, whoReads) {
  whoReads ??= choice(
    t("Qui lit les cartes ?", "Who reads the cards?"),
    [
      [false, t("Les joueurs", "The players"), t("chacun son tour", "each in turn")],
      [true, t("L'arbitre", "The referee"), t("à voix haute", "aloud")],
    ],
    setup,
    "read_aloud",
    changed,
  );
  const pace = choice(
    t("À quel rythme lit l'arbitre ?", "How fast does the referee read?"),
    [
      ["calm", t("Tranquille", "Calm")],
      ["normal", t("Normal", "Normal")],
      ["quick", t("Rapide", "Quick")],
    ],
    setup.rules,
    "pace",
    changed,
  );
  const label = t("L'arbitre annonce les tours et le gagnant", "The referee announces the turns and the winner");
  const announce = checkbox(label, setup.rules.announce, (on) => changed((setup.rules.announce = on)), { id: "announce" });

  function refresh(players) {
    const solo = players.length === 1;
    const reads = solo || setup.read_aloud || players.some((player) => player.non_reader);
    whoReads.hidden = announce.hidden = solo;
    pace.hidden = !reads;
    return reads || setup.rules.announce;
  }
  return { element: h("div", { class: "contents" }, whoReads, pace), announce, refresh };
}
