// The set-up's list of players, in their order round the table, for any game.
import { h } from "../shared/dom.js";
import { t } from "../shared/i18n.js";
import { button } from "../shared/keys.js";

const USUAL = 2;
const LONGEST_NAME = 24;

const unnamed = (seat) => [`Joueur ${seat + 1}`, `Player ${seat + 1}`];
const placeholder = (seat) => t(...unnamed(seat));

/** A player with no name plays under the placeholder, which comes back with the set-up and is still no name. */
function entered(saved, most, fewest) {
  const players = saved.slice(0, most).map((entry) => (typeof entry === "string" ? { name: entry } : entry));
  players.forEach((player, seat) => unnamed(seat).includes(player.name) && (player.name = ""));
  while (players.length < (saved.length ? fewest : USUAL)) players.push({ name: "" });
  return players;
}

/**
 * `saved` holds names, or objects with a name. row(player, {seat, who, input, tool, moves}) gives a row's content,
 * and `changed()` follows each edit. Call draw() once `row` can run.
 */
export function playerList(saved, { most, fewest = USUAL, row, changed }) {
  const players = entered(saved ?? [], most, fewest);
  let offered = null; // the last row, when Enter has made it: it is nobody until a name is typed there

  const seated = () => players.filter((player) => player !== offered);
  const nameOf = (player) => player.name.trim() || placeholder(players.indexOf(player));
  const list = h("ol", { class: "roster" });

  /** Makes a change, draws the list again and puts the focus on the id that the change returns. */
  function edit(change) {
    const focus = change();
    draw();
    document.getElementById(focus)?.focus();
    changed();
  }

  function add() {
    if (!offered) players.push({ name: "" });
    offered = null;
    return `name-${players.length - 1}`;
  }

  function moveUp(seat) {
    players.splice(seat - 1, 0, ...players.splice(seat, 1));
    return seat > 1 ? `up-${seat - 1}` : "name-0";
  }

  function remove(seat) {
    players.splice(seat, 1);
    return "add-player";
  }

  function afterEnter(player, seat) {
    if (player === offered) {
      offered = null;
      players.pop();
    } else if (seat === players.length - 1 && player.name.trim() && players.length < most) {
      players.push((offered = { name: "" }));
    }
    return seat + 1 < players.length ? `name-${seat + 1}` : "start";
  }

  function nameInput(player, seat) {
    function oninput({ target }) {
      player.name = target.value;
      if (player === offered) {
        offered = null;
        target.placeholder = placeholder(seat);
        target.closest("li").classList.remove("offered");
        enableButtons();
      }
      changed();
    }
    function onkeydown(event) {
      if (event.key !== "Enter" || event.isComposing) return;
      event.preventDefault();
      edit(() => afterEnter(player, seat));
    }
    return h("input", {
      type: "text",
      id: `name-${seat}`,
      "data-field": `name-${seat}`,
      value: player.name,
      placeholder: player === offered ? t("Quelqu'un d'autre ?", "Anyone else?") : placeholder(seat),
      "aria-label": placeholder(seat),
      maxlength: LONGEST_NAME,
      autocomplete: "off",
      autofocus: seat === 0,
      oninput,
      onkeydown,
    });
  }

  function item(player, seat) {
    const who = placeholder(seat);
    const tool = (id, label, icon, onclick, disabled) =>
      button({ id: `${id}-${seat}`, label: `${label} (${who})`, icon, bare: true, class: ["small quiet", id], onclick, disabled });
    const moves = [
      tool("up", t("Monter", "Move up"), "up", () => edit(() => moveUp(seat)), seat === 0),
      tool("remove", t("Retirer", "Remove"), "close", () => edit(() => remove(seat))),
    ];
    const parts = { seat, who, input: nameInput(player, seat), tool, moves };
    return h("li", { class: player === offered && "offered" }, row(player, parts));
  }

  const addButton = button({ id: "add-player", label: t("Un joueur de plus", "Add a player"), icon: "plus", onclick: () => edit(add) });

  function enableButtons() {
    addButton.disabled = seated().length >= most;
    for (const each of list.querySelectorAll(".remove")) each.disabled = seated().length <= fewest;
  }

  function draw() {
    list.replaceChildren(...players.map(item));
    enableButtons();
  }

  return { list, addButton, players, seated, nameOf, edit, draw };
}
