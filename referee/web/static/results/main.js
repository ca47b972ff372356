// The page of results: every player's, one game's, or one player's over time.
import { toast } from "../shared/announce.js";
import { api } from "../shared/api.js";
import { h } from "../shared/dom.js";
import { select } from "../shared/fields.js";
import { t } from "../shared/i18n.js";
import { bell, icon } from "../shared/icons.js";
import { button } from "../shared/keys.js";
import { download } from "../review/dialogs.js";
import { dateOf } from "../review/game-list.js";
import { caution } from "../review/opinion.js";
import { address, selection } from "./address.js";
import { faultList } from "./faults.js";
import { eraseButton, playerPanels } from "./player.js";
import { playersTable } from "./players-table.js";

const link = (href, picture, label) => h("a", { class: "button ghost", href }, icon(picture), h("span", null, label));
const main = h("main", { class: "results stack" });

document.body.prepend(
  h(
    "header",
    { class: "top-bar" },
    h("span", { class: "brand" }, bell(), "referee"),
    h(
      "nav",
      null,
      (selection.game || selection.player) &&
        link(address("/results", { game: null, player: null }), "back", t("Tous les résultats", "All results")),
      link("/review", "eye", t("Parties", "Games")),
      link("/", "home", t("Jouer", "Play")),
    ),
  ),
  main,
);

function downloadButton(id, label, changes, attributes) {
  const name = [t("résultats", "results"), selection.class, selection.player, selection.game].filter(Boolean).join(" ");
  const onclick = () => download(address("/results/export.csv", changes), `${name}.csv`).catch((error) => toast(error.message));
  return button({ id, label, icon: "download", onclick, ...attributes });
}

function heading({ players, games, classes, game_count: count }) {
  const { game, player, class: group } = selection;
  const everyone = !game && !player;
  const title = player ? (players[0]?.name ?? player) : t("Résultats", "Results");
  const about = game && count ? [games[0].class, dateOf(games[0])] : [group, t(`${count} partie${count > 1 ? "s" : ""}`, `${count} game${count === 1 ? "" : "s"}`)];
  const options = [[null, t("Tout le monde", "Everyone")], ...classes.map((name) => [name, name])];
  document.title = `${title} · referee`;
  return h(
    "header",
    { class: "row" },
    h("div", null, h("h1", null, title), h("p", { class: "hint" }, about.filter(Boolean).join(" · "))),
    !game &&
      classes.length > 0 &&
      select(t("Classe", "Class"), options, group ?? null, (name) => location.assign(address("/results", { class: name })), { id: "class" }),
    count > 0 && [
      downloadButton("export", t("Télécharger pour Excel", "Download for Excel"), { totals: everyone ? 1 : null }, { class: "primary" }),
      everyone && downloadButton("export-games", t("Partie par partie", "Game by game"), {}, { class: "ghost" }),
      player && eraseButton(title),
    ],
  );
}

function screen(figures) {
  const { players, games, kinds, warnings } = figures;
  const none = t(
    "Pas encore de résultat. Ils viennent des cartes jouées à Ni oui ni non.",
    "No results yet. They come from the cards played in the Yes/No game.",
  );
  const body = () => [
    selection.player ? playerPanels(players[0], games, kinds) : playersTable(players, kinds, games[0]?.players),
    games.length > 0 && faultList(games, kinds),
  ];
  return [heading(figures), warnings.map(caution), players.length ? body() : h("p", { class: "panel" }, none)];
}

main.append(h("p", { class: "hint", role: "status" }, t("Je compte les parties…", "Counting the games…")));
api(address("/results/figures")).then(
  (figures) => main.replaceChildren(...screen(figures).flat(Infinity).filter(Boolean)),
  (error) => main.replaceChildren(h("section", { class: "panel", role: "alert" }, caution(error.message))),
);
