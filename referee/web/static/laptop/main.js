// The laptop's page. The server holds all state, so a reload loses nothing.
import { toast } from "../shared/announce.js";
import { h } from "../shared/dom.js";
import { gameModule } from "../shared/games.js";
import { connect } from "../shared/socket.js";
import { isCurrent } from "../shared/speech.js";
import { alerts } from "./alerts.js";
import { homeScreen } from "./home.js";
import { awaitPhones } from "./phones.js";
import { playScreen } from "./play.js";
import { setupScreen } from "./setup.js";
import { topBar } from "./top-bar.js";
import { unfinishedPanel } from "./unfinished.js";

const watchers = new Set();
const requests = []; // the function that takes each one's answer

/** What every screen and extension is given. */
const table = {
  state: null, // see _Laptop._state in laptop.py
  status: null, // see Status.as_json; it changes many times a second
  linked: true,
  send: connect(() => "/socket", {
    link: (up) => receive({ linked: up }),
    state: (state) => (isCurrent(state) ? receive({ state }) : location.reload()),
    status: (status) => receive({ status }),
    error: ({ text }) => toast(text),
    answer: ({ request, refusal, field }) => requests[request](refusal && { text: refusal, field }),
  }),
  act: (name, details, seat) => table.send("act", { name, details, seat }),
  /** As `send`, for a form: resolves to a refusal, {text, field}, which is for showProblem, or else to null. */
  request: (type, fields) => new Promise((answer) => table.send(type, { ...fields, request: requests.push(answer) - 1 })),
  /** Calls update(table) now and at each change, for as long as `element` is on the page. Returns `element`. */
  watch(element, update) {
    watchers.add({ element, update });
    update(table);
    return element;
  },
};

const main = h("main");
let shown = null;

function receive(news) {
  Object.assign(table, news);
  if (!table.state || !table.status) return;
  if (!main.isConnected) document.body.prepend(topBar(table), alerts(table), main);
  showScreen(table.state);
  awaitPhones(table);
  for (const watcher of watchers) {
    if (watcher.element.isConnected) watcher.update(table);
    else watchers.delete(watcher);
  }
}

async function showScreen({ playing, opened, round }) {
  const [name, game] = playing ? ["play", playing] : opened ? ["setup", opened] : ["home"];
  const wanted = [name, game, round].join();
  if (wanted === shown) return;
  shown = wanted;
  main.replaceChildren();
  for (const dialog of document.querySelectorAll("dialog")) dialog.close(); // it was about the screen that has gone
  const module = game && (await gameModule(game, playing ? "table" : "setup"));
  if (wanted !== shown || module === null) return;
  document.body.dataset.screen = name;
  main.replaceChildren({ play: playScreen, setup: setupScreen, home: homeScreen }[name](table, module));
  if (!playing) main.prepend(unfinishedPanel(table));
  main.querySelector("[autofocus]")?.focus();
}
