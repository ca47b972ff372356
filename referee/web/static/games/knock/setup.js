import { playerList } from "../../laptop/players.js";
import { h, stylesheet } from "../../shared/dom.js";
import { checkbox, choice, number } from "../../shared/fields.js";
import { t } from "../../shared/i18n.js";

await stylesheet(import.meta.url, "css/setup.css");

const [MOST, MOST_ROUNDS] = [10, 50];

function roster(saved, changed) {
  const row = (_, { input, moves }) => [input, h("span", { class: "row-tools" }, moves)];
  const { list, addButton, seated, nameOf, draw } = playerList(saved, { most: MOST, row, changed });
  draw();
  const order = t("dans le sens des aiguilles d'une montre ; le premier commence", "clockwise; the first one starts");
  const title = h("h2", null, t("Les joueurs", "The players"), h("small", null, order));
  return { element: h("section", { class: "panel stack" }, title, list, h("div", null, addButton)), read: () => seated().map(nameOf) };
}

export function setupForm(saved, changed) {
  const setup = { mode: "cards", rounds: 10, wild_jack: false, ...saved };
  const players = roster(saved.players, changed);
  const ways = h(
    "section",
    { class: "panel stack" },
    h("h2", null, t("La partie", "The game")),
    choice(
      t("Comment jouez-vous ?", "How do you play?"),
      [
        ["cards", t("Avec vos cartes", "With your cards"), t("deux paquets de 52 ; annoncez ce que vous jouez", "two packs of 52; say what you play")],
        ["phones", t("Sur les téléphones", "On phones"), t("l'arbitre distribue, chacun voit sa main", "the referee deals, and each sees their own hand")],
        ["sheet", t("La marque seulement", "The score only"), t("l'arbitre compte les points", "the referee counts the points")],
      ],
      setup, "mode", changed,
    ),
    number(t("Nombre de manches", "Number of rounds"), setup, "rounds", changed, { id: "rounds", min: 1, max: MOST_ROUNDS }),
    checkbox(t("Le valet se pose sur toute carte", "A jack goes on any card"), setup.wild_jack, (on) => changed((setup.wild_jack = on))),
  );
  return {
    element: h("div", { class: "knock-setup" }, players.element, ways),
    read: () => ({ ...setup, players: players.read() }),
  };
}
