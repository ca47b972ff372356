// What the players must know at once, on every screen.
import { toast } from "../shared/announce.js";
import { h, region } from "../shared/dom.js";
import { t, unbroken } from "../shared/i18n.js";
import { icon } from "../shared/icons.js";
import { disownedSeats } from "./phones.js";
import { upgradeAlert } from "./upgrade.js";

const LOST = t(
  "L'arbitre ne répond plus. S'il a été arrêté, relancez-le : la page reviendra toute seule.",
  "The referee is not answering. If it was stopped, start it again: this page will come back by itself.",
);
const LATE = t(
  "L'arbitre a du retard : ses décisions arriveront plus tard. Fermez les autres programmes.",
  "The referee is lagging: its rulings will come late. Close other programs.",
);

export function alerts(table) {
  const list = h("div", { role: "alert" });
  const showList = region(list, (texts) =>
    texts.map((text) => h("p", { class: "alert" }, icon("warning"), unbroken(text))),
  );
  const progress = h("div");
  const showProgress = region(progress, ({ loading, text, fraction }) =>
    loading && text ? h("label", { class: "alert loading" }, unbroken(text), h("progress", { value: fraction })) : null,
  );
  let notices = [];
  return table.watch(h("div", { class: "alerts" }, list, progress, upgradeAlert(table), disownedSeats(table)), ({ state, status, linked }) => {
    showList((linked ? [status.trouble, status.lagging && LATE, state.engine.trouble] : [LOST]).filter(Boolean));
    showProgress(state.engine);
    status.notices.filter((notice) => !notices.includes(notice)).forEach(toast);
    notices = status.notices;
  });
}
