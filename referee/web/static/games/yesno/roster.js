// The players, in their order round the table.
import { openDialog } from "../../shared/dialog.js";
import { h } from "../../shared/dom.js";
import { checkbox, number, select } from "../../shared/fields.js";
import { t } from "../../shared/i18n.js";
import { button } from "../../shared/keys.js";
import { COLOURS, pawn, pawnName } from "../../shared/pawns.js";
import { faultTicks } from "./house-rules.js";

const FEWEST = 2;

export function roster(setup, choices, changed) {
  const players = (setup.players ?? [])
    .slice(0, COLOURS.length)
    .map((entry) => (typeof entry === "string" ? { name: entry } : entry));
  while (players.length < FEWEST) players.push({ name: "" });
  const freeColour = () => COLOURS.find((colour) => players.every((player) => player.colour !== colour));
  for (const player of players) player.colour ??= freeColour();
  let reader = players[setup.first_reader ?? 0];

  const placeholder = (seat) => t(`Joueur ${seat + 1}`, `Player ${seat + 1}`);
  const nameOf = (player) => player.name.trim() || placeholder(players.indexOf(player));
  const [list, foot] = [h("ol", { class: "roster" }), h("div", { class: "roster-foot" })];

  /** A handler that makes a change, draws the list again and puts the focus on the id that the change returns. */
  const edit = (change) => () => {
    const focus = change();
    draw();
    document.getElementById(focus)?.focus();
    changed();
  };

  function nextColour(player) {
    const wanted = COLOURS[(COLOURS.indexOf(player.colour) + 1) % COLOURS.length];
    const holder = players.find(({ colour }) => colour === wanted);
    if (holder) holder.colour = player.colour;
    player.colour = wanted;
    return `colour-${players.indexOf(player)}`;
  }

  function moveUp(seat) {
    players.splice(seat - 1, 0, ...players.splice(seat, 1));
    return seat > 1 ? `up-${seat - 1}` : "name-0";
  }

  function remove(seat) {
    players.splice(seat, 1);
    return "add-player";
  }

  const add = () => `name-${players.push({ name: "", colour: freeColour() }) - 1}`;

  function handicap(player) {
    player.head_start ??= 0;
    player.faults_off ??= [];
    openDialog(
      t(`Coup de pouce pour ${nameOf(player)}`, `A helping hand for ${nameOf(player)}`),
      number(t("Cases d'avance", "Head start, in squares"), player, "head_start", changed, {
        min: 0,
        max: choices.longest_track,
      }),
      faultTicks(player, changed),
    );
  }

  function row(player, seat) {
    const who = placeholder(seat);
    const tool = (id, label, icon, onclick, disabled) =>
      button({
        id: `${id}-${seat}`,
        label: `${label} (${who})`,
        icon,
        bare: true,
        class: "small quiet",
        onclick,
        disabled,
      });
    const colourLabel = t(
      `Changer de pion (${who} : ${pawnName(player.colour)})`,
      `Change the pawn (${who}: ${pawnName(player.colour)})`,
    );
    const oninput = (event) => {
      player.name = event.target.value;
      drawFoot();
      changed();
    };
    const onkeydown = (event) => {
      if (event.key !== "Enter" || seat === players.length - 1) return;
      event.preventDefault();
      document.getElementById(`name-${seat + 1}`).focus();
    };
    return h(
      "li",
      null,
      h(
        "button",
        {
          type: "button",
          id: `colour-${seat}`,
          class: "pawn-pick",
          title: colourLabel,
          "aria-label": colourLabel,
          onclick: edit(() => nextColour(player)),
        },
        pawn(player.colour),
      ),
      h("input", {
        type: "text",
        id: `name-${seat}`,
        value: player.name,
        placeholder: who,
        "aria-label": who,
        maxlength: choices.longest_name,
        autocomplete: "off",
        autofocus: seat === 0,
        oninput,
        onkeydown,
      }),
      checkbox(t("Enfant", "Child"), player.child, (child) => changed((player.child = child)), { id: `child-${seat}` }),
      h(
        "span",
        { class: "row-tools" },
        tool("handicap", t("Coup de pouce", "Helping hand"), "sliders", () => handicap(player)),
        tool(
          "up",
          t("Monter", "Move up"),
          "up",
          edit(() => moveUp(seat)),
          seat === 0,
        ),
        tool(
          "remove",
          t("Retirer", "Remove"),
          "close",
          edit(() => remove(seat)),
          players.length <= FEWEST,
        ),
      ),
    );
  }

  function drawFoot() {
    if (!players.includes(reader)) reader = players[0];
    foot.replaceChildren(
      button({
        id: "add-player",
        label: t("Un joueur de plus", "Add a player"),
        icon: "plus",
        disabled: !freeColour(),
        onclick: edit(add),
      }),
      select(
        t("Lit en premier", "Reads first"),
        players.map((player) => [player, nameOf(player)]),
        reader,
        (player) => changed((reader = player)),
      ),
    );
  }

  function draw() {
    list.replaceChildren(...players.map(row));
    drawFoot();
  }

  draw();
  const title = h(
    "h2",
    null,
    t("Les joueurs", "The players"),
    h("small", null, t("dans le sens des aiguilles d'une montre", "clockwise round the table")),
  );
  return {
    element: h("section", { class: "panel stack" }, title, list, foot),
    read: () => ({
      players: players.map((player) => ({ ...player, name: nameOf(player) })),
      first_reader: players.indexOf(reader),
    }),
  };
}
