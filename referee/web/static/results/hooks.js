// The ways into results from the laptop's page, and the awards on the winner's screen.
import { api } from "../shared/api.js";
import { h, region } from "../shared/dom.js";
import { t, unbroken } from "../shared/i18n.js";
import { icon } from "../shared/icons.js";

const PICTURES = { survived: "card", run: "chart", quick: "skip", favourite: "speaker" };
const MOST_NAMES = 3;

export const homeLink = { href: "/results", label: t("Résultats", "Results"), icon: "chart" };

export function winnerTool() {
  const element = h("a", { id: "results", class: "button" }, icon("chart"), t("Résultats", "Results"));
  const update = ({ game_id: id, playing }) => {
    element.hidden = !id || playing !== "yesno";
    element.href = `/results?game=${encodeURIComponent(id)}`;
  };
  return { element, update };
}

function award({ kind, title, names, feat }) {
  const shown = names.length > MOST_NAMES ? names.slice(0, MOST_NAMES - 1) : names;
  const others = names.length - shown.length;
  return h(
    "li",
    { "data-award": kind },
    icon(PICTURES[kind]),
    h("small", null, title),
    h("strong", { title: names.join(", ") }, shown.join(", "), others > 0 && t(` et ${others} autres`, ` and ${others} others`)),
    h("span", null, unbroken(feat)),
  );
}

export function winnerPanel(table) {
  const list = h("ul", { class: "awards", "aria-label": t("Palmarès", "Awards") });
  const show = region(list, (awards) => awards.map(award));
  let asked;
  // A call can still be overturned from this screen.
  return table.watch(list, async ({ state }) => {
    if (state === asked) return;
    asked = state;
    const awards = await api("/results/awards").catch(() => []);
    if (state === asked) show(awards);
  });
}
