// Spoken orders: their switch, what can be said, and the referee's reply.
import { h, region } from "../shared/dom.js";
import { checkbox } from "../shared/fields.js";
import { t, unbroken } from "../shared/i18n.js";
import { icon } from "../shared/icons.js";
import { quoted, speech } from "../shared/speech.js";

const SHARED = ["undo", "replay", "fault", "pause"];
const OF_A_GAME = { yesno: ["nod", "next"] };
const { orders } = speech;

export function ordersSwitch(table) {
  if (!orders) return null;
  const label = t("Obéir à la voix : ", "Obey spoken orders: ") + quoted(`${orders.name}, ${orders.ways.undo}`);
  const tick = checkbox(unbroken(label), true, (on) => table.send("orders", { on }), { name: "orders" });
  let shown;
  return table.watch(tick, ({ status }) => {
    if (status.orders !== shown) tick.control.checked = shown = status.orders;
  });
}

function whatToSay({ playing, view }) {
  const say = t(`Dites « ${orders.name} », puis : `, `Say “${orders.name}”, then: `);
  const listed = (names) => say + names.map((name) => orders.ways[name]).filter(Boolean).join(" · ");
  if (!view?.ask) return listed([...SHARED, ...(OF_A_GAME[playing] ?? [])]);
  if (view.ask.choices.some(({ id }) => id === "yes")) return listed(["yes", "no"]);
  return say + (orders.language === "fr" ? t("votre réponse", "your answer, in French") : t("votre réponse, en anglais", "your answer"));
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
    line.hidden = !(orders && status.orders && status.engine);
    showHint(orders && status.listening && !status.reply ? whatToSay(state) : null);
    showReply(status.paused && !status.awaits_resume ? null : status.reply);
  });
}

export function resumeHint(table) {
  const text = t(
    `Dites « ${orders?.ways.resume} ». L'arbitre n'écoute que cela, et ne garde rien.`,
    `Say “${orders?.ways.resume}”. The referee listens for that alone, and keeps nothing.`,
  );
  const hint = h("span", { class: "contents" });
  const show = region(hint, (awaited) => awaited && h("small", null, unbroken(text)));
  return table.watch(hint, ({ status }) => show(status.awaits_resume));
}
