// Plain charts. Each mark has its figure written beside it or, where there is no room, in its title.
import { h } from "../shared/dom.js";
import { language } from "../shared/i18n.js";

const MOST_LABELLED = 16;

const TENTHS = new Intl.NumberFormat(language, { minimumFractionDigits: 1, maximumFractionDigits: 1 });

export const seconds = (value) => (value === null ? "–" : `${TENTHS.format(value)}\u00a0s`);

export const faultCount = ({ faults }) => Object.values(faults).reduce((sum, count) => sum + count, 0);

/** `share` goes from 0 to 1. */
export const bar = (share, figure, look) =>
  h("span", { class: ["bar", look] }, h("i", { vars: { share: share || 0 }, "aria-hidden": true }), h("b", null, figure));

/** `rows` are [label, count]. */
export function bars(rows, look) {
  const most = Math.max(...rows.map(([, count]) => count));
  return h("dl", { class: "bars" }, rows.map(([label, count]) => [h("dt", null, label), h("dd", null, bar(count / most, count, look))]));
}

/** From left to right. `points` are {value, figure, label, href}; `ends` are written under the first and the last. */
export function columns(points, ends, look, top = Math.max(...points.map(({ value }) => value))) {
  const column = ({ value, figure, label, href }) =>
    h(
      "a",
      { href, title: `${label} · ${figure}`, "aria-label": `${label} · ${figure}`, vars: { share: value / top || 0 } },
      points.length <= MOST_LABELLED && h("b", null, figure),
      h("i"),
    );
  return h(
    "div",
    { class: ["columns", look] },
    h("div", null, points.map(column)),
    h("p", { class: "hint" }, [...new Set(ends)].map((end) => h("span", null, end))),
  );
}
