// The ways into disputes from the laptop's page: the instant replay, and the links to recorded games.
import { toast } from "../shared/announce.js";
import { api } from "../shared/api.js";
import { openDialog } from "../shared/dialog.js";
import { h } from "../shared/dom.js";
import { t } from "../shared/i18n.js";
import { icon } from "../shared/icons.js";
import { button } from "../shared/keys.js";
import { disputePanel } from "./dispute.js";
import { play, stop } from "./player.js";

export const homeLink = { href: "/review", label: t("Revoir ou reprendre une partie", "Review or resume a game"), icon: "eye" };

export function winnerTool() {
  const element = h("a", { id: "review", class: "button" }, icon("eye"), t("Revoir la partie", "Review the game"));
  const update = ({ game_id: id }) => {
    element.hidden = !id;
    element.href = `/review?game=${encodeURIComponent(id)}`;
  };
  return { element, update };
}

export function playTool(table) {
  async function onclick() {
    const moments = await api("/replay/calls").catch((error) => toast(error.message));
    if (!moments || document.querySelector("dialog.replay")) return;
    if (moments.length) instantReplay(table, moments);
    else toast(t("Il n'y a encore rien à réécouter.", "There is nothing to listen to yet."));
  }
  return { element: button({ id: "replay", label: t("Réécouter", "Replay"), icon: "speaker", key: "R", onclick }) };
}

function instantReplay(table, moments) {
  const { round } = table.state;
  const wasPaused = table.status.paused;
  const body = h("div", { class: "stack" });
  const dialog = openDialog(t("On réécoute", "Instant replay"), body);
  dialog.classList.add("replay");
  table.send("pause", { paused: true }); // "I never said oui!" must not be rung in its turn

  function show(index) {
    stop();
    const moment = moments[index];
    const path = `/replay/calls/${moment.id}`;
    const panel = disputePanel(moment, {
      path,
      recogniser: table.status.engine,
      listen: (span, speed) => play({ ...span, speed, clip: `${path}/clip`, speaker: `${path}/play` }, panel.point),
      rule(name) {
        table.act(name, { moment: moment.id });
        dialog.close();
      },
    });
    const step = (by, label, picture, key) =>
      button({ label, icon: picture, key, bare: true, class: "small", disabled: !moments[index + by], onclick: () => show(index + by) });
    body.replaceChildren(
      panel.element,
      h(
        "footer",
        { class: "row" },
        step(-1, t("Décision précédente", "Previous call"), "back", "ArrowLeft"),
        h("span", null, `${index + 1} / ${moments.length}`),
        step(1, t("Décision suivante", "Next call"), "forward", "ArrowRight"),
        h("span", { class: "hint" }, t("La partie est en pause. Échap pour y revenir.", "The game is paused. Esc goes back to it.")),
      ),
    );
    panel.element.focus(); // a screen reader then says the call
    panel.listen(1);
  }

  dialog.addEventListener("close", () => {
    stop();
    if (!wasPaused && table.state.round === round) table.send("pause", { paused: false });
  });
  table.watch(body, ({ state }) => state.round !== round && dialog.close());
  show(moments.length - 1);
}
