// The dialogs in which the table puts the referee right.
import { openDialog } from "../../shared/dialog.js";
import { h, region } from "../../shared/dom.js";
import { checkbox, field, number, select, showProblem } from "../../shared/fields.js";
import { t, unbroken } from "../../shared/i18n.js";
import { button } from "../../shared/keys.js";
import { cardPicker, face, suitPicker, written } from "./cards.js";
import { scoreSheet } from "./sheet.js";

const seatOptions = (players) => players.map(({ seat, name }) => [seat, name]);

/** A wide dialog whose content follows the game. */
function liveDialog(table, title, draw) {
  const body = h("div", { class: "stack" });
  const show = region(body, draw);
  const dialog = openDialog(title, body);
  dialog.classList.add("knock-wide");
  table.watch(body, ({ state: { view } }) => (view ? show(view) : dialog.close()));
  return dialog;
}

/** `submit` resolves to a refusal, if any. The dialog then stays open, with what was typed. */
function formDialog(title, submit, ...fields) {
  const onsubmit = async (event) => {
    event.preventDefault();
    const refusal = await submit();
    if (refusal) showProblem(dialog, refusal, confirm);
    else dialog.close();
  };
  const confirm = button({ type: "submit", label: t("Valider", "Confirm"), icon: "check", class: "primary" });
  const dialog = openDialog(title, h("form", { class: "stack", novalidate: true, onsubmit }, fields, confirm));
  dialog.querySelector("input, select").focus();
  return dialog;
}

/** For the player who is down as having gone out, it also asks who did: `out` by default. */
export function editScore(table, round, seat, out) {
  const { players, sheet, mode } = table.state.view;
  const [{ name }, line] = [players[seat], sheet[round]];
  const points = h("input", { type: "number", id: "points", "data-field": "points", min: 1, placeholder: line.cells[seat].points || null, oninput: () => (cards.value = "") });
  const cards = h("input", { type: "text", id: "cards", "data-field": "cards", maxlength: 400, autocomplete: "off", placeholder: t("roi, 8, dame, as", "king, 8, queen, ace"), oninput: () => (points.value = "") });
  const others = seatOptions(players).filter(([other]) => other !== seat);
  const details = { round, seat, ...(line.out === seat && { out: out ?? others[0][0] }) };
  async function submit() {
    if (!points.value && !cards.value.trim()) return { text: t("Écrivez ses points, ou ses cartes.", "Write their points, or their cards."), field: "points" };
    const [field, value] = points.value ? ["points", points.valueAsNumber] : ["cards", cards.value];
    const refusal = await table.request("act", { name: "score", details: { ...details, [field]: value } });
    return refusal && { ...refusal, field };
  }
  const wentOut = () => {
    dialog.close();
    editScore(table, round, line.out, seat);
  };
  const dialog = formDialog(
    t(`${name}, manche ${round + 1}`, `${name}, round ${round + 1}`),
    submit,
    line.out === seat && select(t(`Si ce n'est pas ${name}, qui a fini ?`, `If not ${name}, who went out?`), others, details.out, (other) => (details.out = other), { id: "went-out" }),
    field(t(`Points pour ${name}`, `${name}'s points`), points),
    field(t("Ou ses cartes", "Or their cards"), cards),
  );
  if (line.out !== seat && mode !== "phones") {
    dialog.querySelector("form").append(button({ id: "was-out", label: t(`C'est ${name} qui a fini`, `It was ${name} who went out`), icon: "flag", onclick: wentOut }));
  }
}

export const showSheet = (table) =>
  liveDialog(table, t("Feuille de marque", "Score sheet"), (view) => scoreSheet(view, (round, seat) => editScore(table, round, seat)));

function adjust(table) {
  const { players, turn, clockwise, debt } = table.state.view;
  const details = { turn, clockwise, debt, sizes: players.map(({ cards }) => cards) };
  const kept = () => {};
  formDialog(
    t("Où en est la manche ?", "How does the round stand?"),
    () => table.request("act", { name: "adjust", details }),
    select(t("À qui le tour", "Whose turn"), seatOptions(players), turn, (seat) => (details.turn = seat)),
    checkbox(t("Sens des aiguilles d'une montre", "Clockwise"), clockwise, (on) => (details.clockwise = on)),
    number(t("Cartes dues après des deux", "Cards owed after twos"), details, "debt", kept, { min: 0, step: 2 }),
    h("fieldset", { class: "hand-sizes", "data-field": "sizes" }, h("legend", null, t("Cartes en main", "Cards in hand")), players.map(({ seat, name }) => number(name, details.sizes, seat, kept, { min: 1 }))),
  );
}

export const whoWentOut = (players, pick) =>
  h("div", { class: "who-out" }, players.map(({ seat, name }) => button({ id: `out-${seat}`, label: name, key: String((seat + 1) % 10), class: "large", onclick: () => pick(seat) })));

function endRound(table) {
  const pick = (seat) => {
    table.act("out", { seat });
    dialog.close();
  };
  const dialog = openDialog(t("Qui a fini ?", "Who went out?"), whoWentOut(table.state.view.players, pick));
  dialog.classList.add("knock-wide");
}

function correctEntry(table, { entry, kind, text, seat, moment }) {
  const { players } = table.state.view;
  const extra = {};
  const send = (details) => {
    table.act("correct", { entry, ...extra, ...details });
    dialog.close();
  };
  const tool = (label, details, icon) => button({ label, icon, onclick: () => send(details) });
  const remove = tool(t("Supprimer cette ligne", "Remove this entry"), { remove: true }, "close");
  const picker = cardPicker((card) => send({ card: written(card) }));
  const content = {
    turnedup: picker,
    named: suitPicker((suit) => send({ suit })),
    wentout: [whoWentOut(players, (other) => send({ seat: other })), entry > 0 && remove],
    adjusted: remove,
    knocked: h(
      "div",
      { class: "row" },
      tool(t("A toqué", "Knocked"), { knock: true }, "check"),
      tool(t("N'a pas toqué", "Did not knock"), { knock: false }, "close"),
      moment !== null && listenButton(table, moment),
    ),
  }[kind] ?? [
    h(
      "div",
      { class: "row" },
      select(t("Joueur", "Player"), seatOptions(players), seat, (other) => (extra.seat = other)),
      checkbox(t("Ajouter un coup avant cette ligne", "Add a move before this entry"), false, (on) => (extra.insert = on)),
    ),
    picker,
    h("div", { class: "row" }, tool(t("C'était une pioche", "It was a draw"), { draw: true }, "card"), remove),
  ];
  const dialog = openDialog(unbroken(text), content);
  dialog.classList.add("knock-wide");
}

export const listenButton = (table, moment) =>
  button({ label: t("Réécouter", "Listen again"), icon: "speaker", onclick: () => table.send("listen", { moment }) });

/** The latest first. When the referee deals, only a knock can have been misheard. */
export function entries(table, log, mode) {
  const item = (entry) => {
    const disabled = entry.kind === "refilled" || (mode === "phones" && entry.kind !== "knocked");
    const content = [h("span", null, unbroken(entry.text)), entry.card && h("span", { "aria-hidden": true }, face(entry.card))];
    return h("li", null, h("button", { type: "button", disabled, title: !disabled && t("Corriger", "Correct"), onclick: () => correctEntry(table, entry) }, content));
  };
  return h("ol", { class: "entries" }, [...log].reverse().map(item));
}

export function showEntries(table) {
  const instead = (open) => () => {
    dialog.close();
    open(table);
  };
  const dialog = liveDialog(table, t("Que faut-il corriger ?", "What needs correcting?"), ({ log, mode, actions }) => [
    actions.includes("adjust") &&
      h(
        "div",
        { class: "row" },
        button({ id: "adjust", label: t("Le tour ou les mains", "The turn or the hands"), icon: "sliders", onclick: instead(adjust) }),
        button({ id: "end-round", label: t("Quelqu'un a fini", "Someone went out"), icon: "flag", onclick: instead(endRound) }),
      ),
    entries(table, log, mode),
  ]);
}
