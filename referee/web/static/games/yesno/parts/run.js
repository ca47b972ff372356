// A lone player has no board: their run stands beside their best ones.
import { api } from "../../../shared/api.js";
import { h, region } from "../../../shared/dom.js";
import { language, t } from "../../../shared/i18n.js";

export const questions = (count) => t(`${count} question${count > 1 ? "s" : ""}`, `${count} question${count === 1 ? "" : "s"}`);

const day = (started) => new Date(started).toLocaleDateString(language, { day: "numeric", month: "long" });

export const runCount = (run) =>
  h("p", { class: "run-count" }, h("strong", null, run), t(run > 1 ? "questions tenues" : "question tenue", "survived"));

function scores(run, best) {
  const row = (each) => h("li", null, h("strong", null, questions(each.questions)), h("span", null, day(each.started)));
  const beaten = best.length > 0 && run > best[0].questions;
  return [
    runCount(run),
    beaten && h("p", { class: "record" }, t("Nouveau record !", "A new record!")),
    best.length > 0 && [h("h2", null, t("Tes meilleures séries", "Your best runs")), h("ol", null, best.map(row))],
  ];
}

export function runPanel(table) {
  const { view, game_id: id } = table.state;
  const element = h("section", { class: "run panel" });
  const show = region(element, scores);
  let [run, best] = [view.run, []];
  api(`/results/runs?player=${encodeURIComponent(view.players[0].name)}`).then(
    (runs) => show(run, (best = runs.filter(({ game }) => game !== id))),
    () => {},
  );
  return { element, update: (next) => show((run = next.run), best) };
}
