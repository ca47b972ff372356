// Whose turn it is in a class, and what the teacher can do about it.
import { announce } from "../../../shared/announce.js";
import { openDialog } from "../../../shared/dialog.js";
import { h, region } from "../../../shared/dom.js";
import { checkbox } from "../../../shared/fields.js";
import { t } from "../../../shared/i18n.js";
import { button } from "../../../shared/keys.js";
import { playerName } from "../../../shared/pawns.js";

/** As {element, update(view)}. */
export function classTurn(table) {
  const element = h("div", { class: "turn" });
  const show = region(element, ({ seat, name, colour }, reader, next, { round, rounds }, canSkip) => {
    announce(t(`${name} répond.`, `${name} answers.`));
    const facts = [
      reader && t(`${reader} lit`, `${reader} reads`),
      next && t(`Ensuite : ${next}`, `Next: ${next}`),
      rounds > 1 && t(`Tour ${round} sur ${rounds}`, `Round ${round} of ${rounds}`),
    ];
    const tool = (id, label, key, details) => button({ id, label, key, class: "ghost small", disabled: !canSkip, onclick: () => table.act(id, details) });
    return [
      h("p", { class: "answerer", vars: { letters: name.length } }, playerName({ name, colour })),
      h("p", { class: "next" }, facts.filter(Boolean).join(" · ")),
      tool("skip_player", t("Passer son tour", "Skip"), "N", { seat }),
      tool("absent", t("Absent", "Absent"), "X", { seat }),
    ];
  });

  function update({ players, answerer, reader, classroom: { next, round, rounds }, actions }) {
    const { seat, name, colour } = players[answerer];
    show({ seat, name, colour }, players[reader]?.name, players[next]?.name, { round, rounds }, actions.includes("skip_player"));
  }
  return { element, update };
}

export const rollButton = (table) => button({ id: "roll", label: t("La classe", "The class"), icon: "check", key: "L", onclick: () => callTheRoll(table) });

function callTheRoll(table) {
  const list = h("ul", { class: "roll" });
  const mark = (seat, present) => table.act(present ? "present" : "absent", { seat });
  const show = region(list, (players) =>
    players.map((player) => {
      const tick = checkbox(playerName(player), !player.absent, (present) => mark(player.seat, present), { id: `present-${player.seat}` });
      tick.addEventListener("change", ({ target }) => (target.checked = !player.absent)); // until the referee agrees
      return h("li", null, tick);
    }),
  );
  const finish = button({ id: "finish", label: t("Finir la partie maintenant", "End the game now"), icon: "flag", onclick: () => table.act("finish") });
  const dialog = openDialog(t("Qui est là ?", "Who is here?"), list, h("div", { class: "row" }, finish));
  table.watch(list, ({ state: { view } }) =>
    view && view.phase !== "over" ? show(view.players.map(({ seat, name, colour, absent }) => ({ seat, name, colour, absent }))) : dialog.close(),
  );
}
