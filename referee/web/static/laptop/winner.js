import { h } from "../shared/dom.js";
import { t } from "../shared/i18n.js";
import { button } from "../shared/keys.js";
import { COLOURS } from "../shared/pawns.js";
import { extensions } from "./extensions.js";

const CONFETTI = 42;

function confetti() {
  const piece = (_, index) =>
    h("i", {
      class: COLOURS[index % COLOURS.length],
      vars: { x: Math.random(), y: Math.random(), turn: Math.random() },
    });
  return h("div", { class: "confetti", "aria-hidden": true }, Array.from({ length: CONFETTI }, piece));
}

/** The end of any game. `rematch` is the set-up to play again with; by default, the same. */
export function winnerScreen(table, { picture, title, details, rematch, again }) {
  async function playAgain() {
    let setup = rematch ?? table.state.setup;
    for (const amend of extensions("beforeRematch")) setup = await amend(setup);
    table.send("start", { game: table.state.playing, setup });
  }
  const added = extensions("winnerTool").map((make) => make(table));
  const screen = h(
    "section",
    { class: "winner panel" },
    confetti(),
    picture,
    h("h1", { vars: { letters: title.length } }, title),
    details,
    extensions("winnerPanel").map((make) => make(table)),
    h(
      "div",
      { class: "row" },
      button({
        id: "rematch",
        label: again || t("Revanche !", "Rematch!"),
        icon: "play",
        key: "Enter",
        class: "primary large",
        onclick: playAgain,
      }),
      button({ label: t("Changer la table", "Change the table"), icon: "sliders", onclick: () => table.send("end") }),
      added.map(({ element }) => element),
    ),
  );
  return table.watch(screen, ({ state }) => added.forEach((tool) => tool.update?.(state)));
}
