// A player's phone. games/<name>/phone.js exports phoneScreen(phone), which returns {element, update(view, state)}.
import { toast } from "../shared/announce.js";
import { h, region } from "../shared/dom.js";
import { gameModule } from "../shared/games.js";
import { t, unbroken } from "../shared/i18n.js";
import { icon } from "../shared/icons.js";
import { connect } from "../shared/socket.js";
import { isCurrent } from "../shared/speech.js";
import { notice, notMe, seatPicker } from "./lobby.js";
import { seatKey } from "./seat-key.js";

const token = location.hash.slice(1);
addEventListener("hashchange", () => location.reload());

const LOST = t("L'arbitre ne répond plus. Garde cette page, elle reviendra toute seule.", "The referee is not answering. Keep this page open: it will come back by itself.");
const ASKED = t("Sur l'ordinateur, clique sur « Libérer la place ».", "On the laptop, click “Free the seat”.");

const offline = h("p", { class: "offline", role: "status", hidden: true }, LOST);
const main = h("main");
const curtain = h("div", { class: "curtain", role: "status", hidden: true }, icon("pause"), t("Pause", "Paused"));
const wrongSeat = h("div", { class: "wrong-seat", role: "status" });
const showWrongSeat = region(wrongSeat, (seat) => seat && (seat.disowned ? unbroken(ASKED) : notMe(() => send("disown"))));
document.body.prepend(offline, wrongSeat, main, curtain);

const send = connect(() => `/socket?${new URLSearchParams({ token, key: seatKey.get() })}`, {
  link: (up) => (offline.hidden = up),
  ping: ({ id }) => send("pong", { id, clock: performance.now() / 1000 }),
  seated: ({ key }) => seatKey.set(key),
  state: (state) => (isCurrent(state) ? show(state) : location.reload()),
  error: ({ text }) => toast(text),
  refused({ text }) {
    show({ seats: [] });
    main.replaceChildren(notice(t("Ce code ne marche pas", "This code does not work"), text));
  },
});

/** What a game's screen is given. Pass the event of the tap, whose time is when the finger landed. */
const phone = {
  act: (name, details, event) => send("act", { name, details, clock: (event?.timeStamp ?? performance.now()) / 1000 }),
};

const lobby = h("div", { class: "contents" });
const showLobby = region(lobby, (name, seats) =>
  name
    ? notice(
        name,
        t("Tu as ta place. La partie va commencer !", "You have your seat. The game is about to begin!"),
        () => send("leave"),
      )
    : seatPicker(seats, (picked) => send("sit", { name: picked })),
);

let latest;
let current = null;

async function show(state) {
  latest = state;
  curtain.hidden = !(state.paused && state.view);
  main.inert = !curtain.hidden;
  showWrongSeat(state.view && state.seats.find(({ name }) => name === state.name));
  if (!state.view) {
    current = null;
    if (!lobby.isConnected) main.replaceChildren(lobby);
    showLobby(state.name, state.seats);
    return;
  }
  const module = await gameModule(state.playing, "phone");
  if (state !== latest || !module) return;
  const id = [state.round, state.name].join();
  if (current?.id !== id) {
    current = { id, screen: module.phoneScreen(phone) };
    main.replaceChildren(current.screen.element);
  }
  current.screen.update(state.view, state);
}
