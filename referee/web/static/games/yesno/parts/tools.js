// The players' keys, and what the table can tell the referee.
import { openDialog } from "../../../shared/dialog.js";
import { h, region } from "../../../shared/dom.js";
import { t } from "../../../shared/i18n.js";
import { bell } from "../../../shared/icons.js";
import { button } from "../../../shared/keys.js";
import { playerName } from "../../../shared/pawns.js";
import { rollButton } from "../class/turn.js";

const KEY_LETTERS = 7; // the room that a pawn and a key take beside a name

/** The players or, in a class, its pawns: each with its `key`, the `seats` that share it and the `ringer` among them. */
export const pawnsOf = ({ classroom, players }) =>
  classroom?.pawns ?? players.map((player) => ({ ...player, key: player.seat + 1, seats: [player.seat], ringer: player.seat }));

/** Those who may ring come first, as large as their names allow. */
export function buzzers(table, players) {
  const buzzer = (player) =>
    h(
      "button",
      {
        type: "button",
        id: `buzzer-${player.seat}`,
        class: ["buzzer-key", player.colour, player.may_ring && "may-ring", player.out && "out"],
        "aria-keyshortcuts": player.key,
        "aria-label": t(`${player.name} sonne`, `${player.name} rings`),
        onclick: () => table.act("ring", {}, player.ringer),
      },
      playerName(player),
      h("small", null, player.may_ring && bell(), standing(player)),
      h("kbd", { "aria-hidden": true }, player.key),
    );
  const [ringers, others] = [true, false].map((may) => players.filter((player) => player.may_ring === may));
  const letters = ringers.reduce((sum, { name }) => sum + name.length + KEY_LETTERS, 0);
  return [h("div", { class: "ringers", vars: { all: letters } }, ringers.map(buzzer)), h("div", null, others.map(buzzer))];
}

export function standing({ out, role, may_ring: mayRing }) {
  if (out) return t("hors jeu", "out");
  if (role === "answerer") return t("répond", "answers");
  if (mayRing) return t("peut sonner", "may ring");
  return role === "reader" ? t("lit", "reads") : t("écoute", "listens");
}

export function toolbar(table, over, actions, { solo, classroom }, aloud) {
  const tool = (name, label, icon, key) =>
    button({ id: name, label, icon, key, disabled: !actions.includes(name), onclick: () => table.act(name) });
  const opens = actions.includes("open");
  return (
    !over && [
      button({
        id: "next",
        label: opens ? t("Ouvrir la carte", "Open the card") : t("Carte suivante", "Next card"),
        icon: opens ? "bell" : "check",
        title: opens ? null : t("La carte est finie, sans faute.", "The card is over, with no fault."),
        key: "Space",
        class: !aloud && "primary", // the referee needs no key to read
        disabled: !opens && !actions.includes("close"),
        onclick: () => table.act(opens ? "open" : "close"),
      }),
      tool("nod", t("Signe de tête", "Nod"), "nod", "T"),
      tool("missed", t("Faute oubliée", "Missed fault"), "flag", "F"),
      !solo && button({ id: "pawns", label: t("Pions", "Pawns"), icon: "pawn", key: "J", onclick: () => placePawns(table) }),
      classroom && rollButton(table),
    ]
  );
}

function placePawns(table) {
  const list = h("ul", { class: "placing" });
  const show = region(list, (players, goal) =>
    players.map((player) => {
      const move = (step, label, icon) => {
        const square = player.square + step;
        const onclick = () => table.act("place", { seat: player.seat, square });
        return button({
          id: `place-${player.seat}-${icon}`,
          label,
          icon,
          bare: true,
          disabled: square < 0 || square > goal,
          onclick,
        });
      };
      return h(
        "li",
        null,
        playerName(player),
        move(-1, t(`Reculer ${player.name}`, `Move ${player.name} back`), "back"),
        h("output", null, player.square),
        move(1, t(`Avancer ${player.name}`, `Move ${player.name} on`), "forward"),
      );
    }),
  );
  const dialog = openDialog(t("Corriger les pions", "Put the pawns right"), list);
  table.watch(list, ({ state: { view } }) =>
    view && view.phase !== "over" ? show(pawnsOf(view), view.goal) : dialog.close(),
  );
}
