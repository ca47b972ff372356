// The play screen of any game. games/<name>/table.js exports tableScreen(table), which returns
// {element, tools, update(view), tick?(status)}: `tools` goes into the toolbar, before undo and pause.
import { openDialog } from "../shared/dialog.js";
import { h, region } from "../shared/dom.js";
import { t } from "../shared/i18n.js";
import { icon } from "../shared/icons.js";
import { button } from "../shared/keys.js";
import { stayAwake } from "./awake.js";
import { extensions } from "./extensions.js";
import { orderLine, resumeHint } from "./orders.js";

export function playScreen(table, { tableScreen }) {
  const game = tableScreen(table);
  const added = extensions("playTool").map((make) => make(table));
  const shared = h("div", { class: "contents" });
  const showShared = region(shared, (canUndo, paused) => [
    button({
      id: "undo",
      label: t("Annuler", "Undo"),
      icon: "undo",
      key: "U",
      disabled: !canUndo,
      onclick: () => table.act("undo"),
    }),
    button({
      id: "pause",
      label: paused ? t("Reprendre", "Resume") : t("Pause", "Pause"),
      icon: paused ? "play" : "pause",
      key: "P",
      class: paused && "primary",
      onclick: () => table.send("pause", { paused: !paused }),
    }),
    button({
      id: "leave",
      label: t("Quitter la partie", "Leave the game"),
      icon: "home",
      bare: true,
      onclick: () => confirmLeaving(table),
    }),
  ]);
  const curtain = h("div", { class: "curtain" }, icon("pause"), t("Pause", "Paused"), resumeHint(table));
  const screen = h(
    "section",
    { class: "play" },
    h("div", { class: "stage" }, game.element, curtain),
    orderLine(table),
    h(
      "footer",
      { class: "toolbar" },
      game.tools,
      added.map(({ element }) => element),
      shared,
    ),
  );

  let shown;
  return table.watch(screen, ({ state, status }) => {
    if (state !== shown) {
      shown = state;
      game.update(state.view);
      for (const tool of added) tool.update?.(state);
    }
    game.tick?.(status);
    showShared(state.view.actions.includes("undo"), status.paused);
    curtain.hidden = !status.paused;
    stayAwake();
  });
}

function confirmLeaving(table) {
  const leave = () => {
    dialog.close();
    table.send("end");
  };
  const dialog = openDialog(
    t("Quitter la partie ?", "Leave the game?"),
    h(
      "div",
      { class: "row" },
      button({ label: t("Continuer à jouer", "Keep playing"), class: "primary", onclick: () => dialog.close() }),
      button({ label: t("Quitter", "Leave"), icon: "home", onclick: leave }),
    ),
  );
}
