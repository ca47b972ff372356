// After a restart, the game that was stopped comes before anything new.
import { dateOf, resumeGame } from "../review/game-list.js";
import { h, region } from "../shared/dom.js";
import { t, unbroken } from "../shared/i18n.js";
import { button } from "../shared/keys.js";

function offer(game, leads) {
  const standing = game.players.map((name, seat) => [seat > 0 && " · ", h("bdi", null, name), "\xa0", h("strong", null, game.scores[seat])]);
  return [
    h("div", null, h("h2", null, t("Votre partie vous attend", "Your game is waiting")), h("p", null, standing), h("p", { class: "hint" }, unbroken(game.title), " · ", dateOf(game))),
    button({
      id: "resume",
      label: t("Reprendre la partie", "Resume the game"),
      icon: "play",
      class: ["primary", leads && "large"],
      autofocus: leads,
      onclick: ({ currentTarget }) => resumeGame(game, currentTarget),
    }),
  ];
}

/** On the home screen, and above that game's own set-up. */
export function unfinishedPanel(table) {
  const panel = h("section", { class: "panel unfinished" });
  const show = region(panel, (game, leads) => game && offer(game, leads));
  return table.watch(panel, ({ state: { unfinished, opened } }) => show((!opened || opened === unfinished?.game) && unfinished, !opened));
}
