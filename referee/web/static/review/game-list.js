// The list of recorded games.
import { announce, toast } from "../shared/announce.js";
import { api } from "../shared/api.js";
import { openDialog } from "../shared/dialog.js";
import { h } from "../shared/dom.js";
import { language, t, unbroken } from "../shared/i18n.js";
import { icon } from "../shared/icons.js";
import { button } from "../shared/keys.js";
import { caution } from "./opinion.js";

export const routeOf = (id) => `/review/games/${encodeURIComponent(id)}`;

const DATES = new Intl.DateTimeFormat(language, { dateStyle: "long", timeStyle: "short" }); // slow to make, and a page may show hundreds

export function dateOf({ started, id }) {
  const date = new Date(started ?? NaN);
  return isNaN(date) ? id : DATES.format(date);
}

export const whoPlayed = ({ source, players }) => source ?? players.join(", ");

function size(bytes) {
  const [unit, scale] = bytes >= 1e9 ? ["gigabyte", 1e9] : ["megabyte", 1e6];
  return (Math.ceil((10 * bytes) / scale) / 10).toLocaleString(language, { style: "unit", unit, maximumFractionDigits: 1 });
}

export function resumeGame(game, pressed, resumed) {
  pressed.disabled = true; // the recogniser may take a while to load
  api(`${routeOf(game.id)}/resume`, {})
    .then(resumed, (error) => toast(error.message))
    .finally(() => (pressed.disabled = false));
}

function resumeButton(game, attributes) {
  const onclick = ({ currentTarget }) => resumeGame(game, currentTarget, () => location.assign("/"));
  return button({ label: t("Reprendre", "Resume"), icon: "play", class: "primary", onclick, ...attributes });
}

function confirmDeleting(game, deleted) {
  const erase = () => {
    dialog.close();
    api(`${routeOf(game.id)}/delete`, {}).then(deleted).catch((error) => toast(error.message));
  };
  const dialog = openDialog(
    t("Effacer cette partie ?", "Delete this game?"),
    h("p", null, h("strong", null, dateOf(game)), !game.problem && [h("br"), whoPlayed(game)]),
    h("p", null, t("Le son, les décisions et les résultats seront effacés pour de bon.", "Its audio, rulings and results will be gone for good.")),
    h(
      "div",
      { class: "row" },
      button({ label: t("Garder", "Keep"), class: "primary", autofocus: true, onclick: () => dialog.close() }),
      button({ label: t("Effacer", "Delete"), class: "overturn", onclick: erase }),
    ),
  );
}

function row(game, playing, deleted) {
  const named = (label) => `${label} · ${dateOf(game)}`;
  const [review, results, erase] = [t("Revoir", "Review"), t("Résultats", "Results"), t("Effacer", "Delete")];
  const standing = game.id === playing ? t("en cours", "being played") : t("inachevée", "unfinished");
  const about = game.problem
    ? [h("h2", null, game.id), caution(game.problem)]
    : [
        h("h2", null, unbroken(game.title), !game.finished && h("span", { class: "status is-doubtful" }, standing)),
        h("p", { class: "result" }, game.result ? unbroken(game.result) : whoPlayed(game)),
        h("p", { class: "hint" }, [dateOf(game), `${Math.ceil(game.seconds / 60)} min`, size(game.bytes)].join(" · ")),
      ];
  return h(
    "li",
    { class: "panel", "data-game": game.id },
    h("div", null, about),
    !game.problem && [
      !game.finished && resumeButton(game, { "aria-label": named(t("Reprendre", "Resume")) }),
      h("a", { class: "button", href: `/review?game=${encodeURIComponent(game.id)}`, "aria-label": named(review) }, icon("eye"), review),
      game.game === "yesno" &&
        h("a", { class: "button", href: `/results?game=${encodeURIComponent(game.id)}`, "aria-label": named(results) }, icon("chart"), results),
    ],
    button({ label: erase, icon: "close", class: "quiet", "aria-label": named(erase), onclick: () => confirmDeleting(game, deleted) }),
  );
}

export async function gameListScreen(main) {
  const { games, cap, folder, playing } = await api("/review/games");
  const used = games.reduce((sum, { bytes }) => sum + bytes, 0);
  const deleted = async () => {
    await gameListScreen(main);
    main.firstChild.focus();
    announce(t("Partie effacée.", "Game deleted."));
  };
  const none = t("Aucune partie n'est enregistrée pour l'instant.", "No game is recorded yet.");
  main.replaceChildren(
    h(
      "section",
      { class: "game-list stack", tabindex: -1 },
      h(
        "p",
        { class: "row space" },
        h("progress", { max: cap, value: used, "aria-hidden": true }),
        h("strong", null, t(`${size(used)} sur ${size(cap)} au plus.`, `${size(used)} of ${size(cap)} at most.`)),
        t("Quand la place manque, le son le plus ancien est effacé. Les résultats restent.", "When space runs short, the oldest audio is deleted. Results stay."),
      ),
      games.length ? h("ul", { class: "stack" }, games.map((game) => row(game, playing, deleted))) : h("p", { class: "panel" }, none),
      h("p", { class: "hint" }, t("Elles restent sur cet ordinateur, dans ", "They stay on this laptop, in "), h("code", null, folder)),
    ),
  );
}
