// Spoken orders: their switch, what can be said, and the referee's reply.
import { h, region } from "../shared/dom.js";
import { checkbox } from "../shared/fields.js";
import { t, unbroken } from "../shared/i18n.js";
import { icon } from "../shared/icons.js";

const SHARED = ["annule", "on réécoute", "faute", "pause"];
const OF_A_GAME = { yesno: ["signe de tête", "carte suivante"] };
const SAY = t("Dites « arbitre », puis : ", "Say “arbitre”, then: ");

export function ordersSwitch(table) {
  const label = t("Obéir à la voix : « arbitre, annule »", "Obey spoken orders: “arbitre, annule”");
  const tick = checkbox(unbroken(label), true, (on) => table.send("orders", { on }), { name: "orders" });
  let shown;
  return table.watch(tick, ({ status }) => {
    if (status.orders !== shown) tick.control.checked = shown = status.orders;
  });
}

function whatToSay({ playing, view }) {
  if (!view?.ask) return SAY + [...SHARED, ...(OF_A_GAME[playing] ?? [])].join(" · ");
  const yesOrNo = view.ask.choices.some(({ id }) => id === "yes");
  return SAY + (yesOrNo ? "oui · non" : t("votre réponse", "your answer, in French"));
}

/** One line under the game. It keeps its height, so that a reply moves nothing. */
export function orderLine(table) {
  const hint = h("span", { class: "order-hint" });
  const replies = h("span", { role: "status" });
  const showHint = region(hint, (text) => text && [icon("microphone"), unbroken(text)]);
  const showReply = region(replies, (reply) =>
    reply ? h("strong", { class: ["reply", reply.obeyed && "obeyed"] }, unbroken(reply.text)) : null,
  );
  const line = h("p", { id: "orders", class: "orders" }, hint, replies);
  return table.watch(line, ({ state, status }) => {
    line.hidden = !(status.orders && status.engine);
    showHint(status.listening && !status.reply ? whatToSay(state) : null);
    showReply(status.paused && !status.awaits_resume ? null : status.reply);
  });
}

export function resumeHint(table) {
  const text = t(
    "Dites « on reprend ». L'arbitre n'écoute que cela, et ne garde rien.",
    "Say “on reprend”. The referee listens for that alone, and keeps nothing.",
  );
  const hint = h("span", { class: "contents" });
  const show = region(hint, (awaited) => awaited && h("small", null, unbroken(text)));
  return table.watch(hint, ({ status }) => show(status.awaits_resume));
}
