"""Ni oui ni non in a terminal: its picture, its plain lines and its keys."""

from functools import lru_cache

from rich.columns import Columns
from rich.console import Group, RenderableType
from rich.panel import Panel
from rich.table import Table
from rich.text import Text as Styled

from referee.cli.output import said
from referee.cli.terminal.screen import Command, open_keys
from referee.core.game import Json
from referee.core.text import Language, Text
from referee.review.results.best_runs import best_runs

_STYLES = {"purple": "magenta", "orange": "dark_orange", "blue": "bright_blue"}
_NUMBER_KEYS = {key: number for row in ("123456", "&é\"'(-", "&é\"'(§") for number, key in enumerate(row)}  # AZERTY too
_PLAIN_KEYS = {
    "n": Command("skip"),
    "h": Command("nod"),
    "f": Command("missed"),
    "s": Command("skip_player"),
    "e": Command("absent"),
    "t": Command("finish"),
    "left": Command("question", None, {"step": -1}),
    "right": Command("question", None, {"step": 1}),
}
_MOST_ROWS = 6
_ROLES = {"reader": Text("lit", "reads"), "answerer": Text("répond", "answers")}
_PLAY_HELP = {
    "rematch": Text("v revanche", "v rematch"),
    "decide": Text("répondez par un chiffre", "answer with a number"),
    "open": Text("espace ouvrir la carte", "space open the card"),
    "ring": Text("1-{count} sonner", "1-{count} ring"),
    "close": Text("espace fin de carte", "space end of card"),
    "skip": Text("n autre carte", "n another card"),
    "deck": Text("d paquet", "d deck"),
    "answerer": Text("a qui répond", "a who answers"),
    "skip_player": Text("s passer son tour", "s skip the player"),
    "absent": Text("e absent", "e absent"),
    "finish": Text("t terminer", "t end the game"),
}
_CORRECTION_HELP = {
    "nod": Text("h signe de tête", "h nod"),
    "missed": Text("f faute ratée", "f missed fault"),
    "question": Text("gauche/droite question", "left/right question"),
    "place": Text("haut/bas pion", "up/down pawn"),
}


class YesNoScreen:
    def __init__(self) -> None:
        self._nudge = 0  # after an up or down arrow, a number moves that player's pawn

    def action(self, key: str, view: Json) -> Command | None:
        key, nudge, self._nudge = key.lower(), self._nudge, 0
        if key in ("up", "down"):
            self._nudge = 1 if key == "up" else -1
            return Command()
        if key in _NUMBER_KEYS:
            return _number(_NUMBER_KEYS[key], nudge, view)
        if key in (" ", "enter"):
            return Command("open" if "open" in view["actions"] else "close")
        if key == "d" and view["decks"]:
            offered = next((index for index, deck in enumerate(view["decks"]) if deck["offered"]), -1)
            return Command("deck", None, {"deck": view["decks"][(offered + 1) % len(view["decks"])]["name"]})
        if key == "a":
            seats = view["answerer_choices"] or [view["answerer"]]
            return Command("answerer", None, {"seat": seats[(seats.index(view["answerer"]) + 1) % len(seats)]})
        return _PLAIN_KEYS.get(key)

    def help(self, view: Json, language: Language) -> str:
        if self._nudge:
            return Text("Quel pion ? Tapez son numéro.", "Which pawn? Type its number.").said_in(language)
        lines = (open_keys(keys, view, language) for keys in (_PLAY_HELP, _CORRECTION_HELP))
        return "\n".join(lines).format(count=len(_pawns(view)))

    def render(self, view: Json, language: Language) -> RenderableType:
        parts: list[RenderableType] = [_board(view, language)]
        if card := view["card"]:
            question = Styled(said(_question(view, language)), "bold" if card["open"] else "")
            parts.append(Panel(question, title=Styled(said(_turn(view, language))), title_align="left"))
        if view["race"]:
            parts.append(Styled(said(_race(view, language)), "bold white on red"))
        elif view["ruling"]:
            parts.append(Styled(said(_ruling(view)), "bold red" if view["ruling"]["word"] else "bold"))
        parts += [Styled(said(note["text"]), "italic") for note in view["notes"][-3:]]
        if view["ask"]:
            parts.append(Styled(said(_ask(view)), "bold yellow"))
        if view["winner"] is not None:
            parts.append(Panel(Styled(_winner(view, language), "bold green", justify="center")))
        return Group(*parts)

    def lines(self, before: Json | None, after: Json, language: Language) -> list[str]:
        old = before or {}
        card, old_card = after["card"] or {}, old.get("card") or {}
        lines = [note["text"] for note in after["notes"] if note not in old.get("notes", ())]
        if after["race"] and not old.get("race"):
            lines.append(_race(after, language))
        if after["ruling"] and after["ruling"]["id"] != (old.get("ruling") or {}).get("id"):
            lines.append(_ruling(after))
        pawns, were = _pawns(after), {each["seat"]: each["square"] for each in _pawns(before)} if before else {}
        if (moved := [each for each in pawns if each["square"] != were.get(each["seat"])]) and not after["solo"]:
            shown = pawns if len(pawns) <= _MOST_ROWS else moved
            width = max(len(pawn["name"]) for pawn in shown)
            lines += [f"  {pawn['name']:{width}}  {_track(after, pawn).plain}" for pawn in shown]
        is_new_turn = after["classroom"] and after["answerer"] != old.get("answerer")
        is_new_card = card and (card["open"] or before is None) and _differs(card, old_card, "number", "open")
        if card and (is_new_turn or is_new_card):
            lines.append(_turn(after, language))
        if card.get("open") and card["text"] and _differs(card, old_card, "number", "open", "question", "text"):
            lines.append("  " + _question(after, language))
        if after["ask"] and after["ask"] != old.get("ask"):
            lines.append(_ask(after))
        if after["winner"] is not None and _differs(after, old, "winner", "classroom"):
            lines.append(_winner(after, language))
        return lines


def _differs(new: Json, old: Json, *keys: str) -> bool:
    return any(new.get(key) != old.get(key) for key in keys)


def _pawns(view: Json) -> list[Json]:
    pawns: list[Json] = view["classroom"]["pawns"] if view["classroom"] else view["players"]
    return pawns


def _number(number: int, nudge: int, view: Json) -> Command:
    if view["ask"] and not nudge:
        choice = _numbered_choices(view).get(number)
        return Command("decide", None, {"choice": choice["id"]}) if choice else Command()
    if number >= len(_pawns(view)):
        return Command()
    pawn = _pawns(view)[number]
    if nudge:
        square = min(max(pawn["square"] + nudge, 0), view["goal"])
        return Command("place", None, {"seat": pawn["seat"], "square": square})
    return Command("ring", pawn.get("ringer", number))


def _numbered_choices(view: Json) -> dict[int, Json]:
    """A player keeps their own number. Any other choice takes one that is left."""
    choices = view["ask"]["choices"]
    numbers = {seat: number for number, pawn in enumerate(_pawns(view)) for seat in pawn.get("seats", [pawn["seat"]])}
    numbered = {numbers[choice["seat"]]: choice for choice in choices if choice["seat"] is not None}
    free = [numbers[view["answerer"]]] if numbered else range(len(choices))
    return numbered | dict(zip(free, (choice for choice in choices if choice["seat"] is None), strict=False))


def _board(view: Json, language: Language) -> RenderableType:
    if len(pawns := _pawns(view)) > _MOST_ROWS:
        looks = ("dim strike" if each["absent"] else "reverse" if each["role"] == "answerer" else "" for each in pawns)
        return Columns(map(Styled, (f"{each['name']} {each['square']}" for each in pawns), looks), padding=(0, 3))
    board = Table.grid(padding=(0, 2))
    for number, player in enumerate(pawns, start=1):
        roles = [_ROLES[player["role"]]] if player["role"] else []
        roles += [Text("peut sonner", "may ring")] if player["may_ring"] else []
        roles += [Text("hors course", "out")] if player["out"] else []
        board.add_row(
            Styled(f"{number} {player['name']}", _style(player)),
            _track(view, player),
            Styled(", ".join(role.said_in(language) for role in roles)),
        )
    return board


def _style(player: Json) -> str:
    return f"bold {_STYLES.get(player['colour'], player['colour'])}"


def _track(view: Json, player: Json) -> Styled:
    if view["solo"]:
        return Styled(str(view["run"]))
    if view["travel"] or view["classroom"]:
        return Styled(f"{'#' * player['square']:.<{view['goal']}} {player['square']}/{view['goal']}")
    squares = (
        (f"[{square}]", f"reverse {_style(player)}") if index == player["square"] else f" {square} "
        for index, square in enumerate(view["track"])
    )
    return Styled.assemble(*squares)


def _turn(view: Json, language: Language) -> str:
    card, answerer = view["card"], view["players"][view["answerer"]]["name"]
    reader = "" if view["reader"] is None else view["players"][view["reader"]]["name"]
    reads = Text(f"{reader or 'le professeur'} lit", f"{reader or 'the teacher'} reads")
    if view["aloud"]:
        reads = Text("l'arbitre lit", "the referee reads") + (
            Text(f" pour {reader}", f" for {reader}") if reader else ""
        )
    text = Text(f"Carte {card['number']} : ", f"Card {card['number']}: ") + reads
    text += Text(f", {answerer} répond", f", {answerer} answers")
    return text.said_in(language) + (f" · {card['title']}" if card["title"] and card["open"] else "")


def _question(view: Json, language: Language) -> str:
    card = view["card"]
    if card["text"]:
        return f"{card['question'] + 1}{'/' + str(card['count']) if card['count'] else '.'} {card['text']}"
    if view["aloud"]:
        return Text("Écoutez l'arbitre.", "Listen to the referee.").said_in(language)
    if card["open"]:
        return Text("Lisez votre carte.", "Read your card.").said_in(language)
    if view["answers_only"]:
        return Text("Appuyez sur espace, puis lisez.", "Press space, then read.").said_in(language)
    return Text("Sonnez, puis lisez votre carte.", "Ring the bell, then read your card.").said_in(language)


def _race(view: Json, language: Language) -> str:
    racers = ", ".join(f"{each['name']} ({each['seat'] + 1})" for each in view["players"] if each["may_ring"])
    word = view["race"]["word"]
    return Text(f"{word} ! À la sonnette : {racers}", f"{word}! To the bell: {racers}").said_in(language)


def _ruling(view: Json) -> str:
    ruling = view["ruling"]
    word = f"{ruling['word']} · " if ruling["word"] else ""
    question = f" [{ruling['question']}]" if ruling["late"] and ruling["question"] else ""
    return f"{word}{ruling['text']}{question}"


def _ask(view: Json) -> str:
    choices = (f"{number + 1} = {choice['label']}" for number, choice in _numbered_choices(view).items())
    return f"{view['ask']['text']}  {' · '.join(choices)}"


@lru_cache(maxsize=1)  # it reads the disk, and the screen is drawn many times a second
def _run_line(name: str, run: int) -> Text:
    best = max([run, *(each.questions for each in best_runs(name))])
    return Text(f"{name} : {run} sans faute. Son record : {best}.", f"{name}: {run} with no fault. Best run: {best}.")


def _winner(view: Json, language: Language) -> str:
    seats = view["classroom"]["winners"] if view["classroom"] else [view["winner"]]
    name = ", ".join(pawn["name"] for pawn in _pawns(view) if pawn["seat"] in seats)
    if len(seats) > 1:
        return Text(f"Ex æquo : {name} !", f"A tie: {name}!").said_in(language)
    if view["solo"]:
        return _run_line(name, view["run"]).said_in(language)
    return Text(f"{name} a gagné !", f"{name} wins!").said_in(language)
