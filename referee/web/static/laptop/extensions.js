// What other parts add to the laptop's page. Each module listed here may export:
//   homeLink        {href, label, icon}: a link on the home screen
//   playTool(table)   {element, update?(state)}: a control in the play screen's toolbar, for any game
//   winnerTool(table) {element, update?(state)}: a control on the winner's screen
//   winnerPanel(table) an element, shown above those controls
//   barTool(table)    a control in the top bar
//   beforeRematch(setup) resolves to the set-up to play again with
// `table` is described in main.js.
const MODULES = ["../decks/hooks.js", "../results/hooks.js", "../review/hooks.js", "../tune/hooks.js"];

const loaded = await Promise.all(MODULES.map((path) => import(path)));

export const extensions = (hook) => loaded.map((module) => module[hook]).filter(Boolean);
