// The board as it stood. games/<name>/review.js exports still(view), which returns {element, update(view)}, and
// `faults(speech)`: the [fault, label] pairs that may be added later. `chapterSteps` renames the two buttons that go from
// card to card.
import { api } from "../shared/api.js";
import { h, region } from "../shared/dom.js";
import { t } from "../shared/i18n.js";
import { clock } from "./words.js";

const REFRESH_MS = 300;

/** Returns {element, showAt(time), showLatest(view)}. */
export function boardPanel(route, view, { still }) {
  const [picture, caption] = [still(view), h("figcaption")];
  const say = region(caption, (text) => text);
  let [wanted, fetching] = [null, false];

  async function showAt(time) {
    wanted = time;
    if (fetching) return;
    fetching = true;
    for (let asked = null; wanted !== null && wanted !== asked; ) {
      asked = wanted;
      const then = await api(`${route}/view?at=${asked}`).catch(() => null);
      if (then && wanted !== null) {
        picture.update(then);
        say(t(`La table à ${clock(asked)}`, `The table at ${clock(asked)}`));
      }
      await new Promise((done) => setTimeout(done, REFRESH_MS));
    }
    fetching = false;
  }

  function showLatest(latest) {
    wanted = null;
    picture.update(latest);
    say(t("La table après toutes les décisions", "The table after every ruling"));
  }
  return { element: h("figure", { class: "still" }, picture.element, caption), showAt, showLatest };
}
