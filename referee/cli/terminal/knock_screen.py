"""KNOCK in a terminal: its picture and its plain lines."""

from rich.console import Group, RenderableType
from rich.panel import Panel
from rich.table import Table
from rich.text import Text as Styled

from referee.cli.output import said
from referee.cli.terminal.knock_keys import PROMPTS, KnockKeys
from referee.cli.terminal.screen import Command, open_keys
from referee.core.game import Json
from referee.core.text import Language, Text
from referee.games.knock.names import so_many_cards

_ENTRIES_SHOWN = 6
_KNOCKS = {
    "due": Text("doit toquer", "must knock"),
    "made": Text("a toqué", "knocked"),
    "forgotten": Text("toc oublié", "forgot to knock"),
    "unsure": Text("a toqué ?", "knocked?"),
}
_TEST = {
    False: Text("Essai : toquez une fois sur la table.", "Test: knock once on the table."),
    True: Text("Le micro entend les tocs.", "The microphone hears knocks."),
}
_THAT_IS_ALL = Text("[espace : c'est tout]", "[space: that is all]")
_PLAY_HELP = {
    "rematch": Text("v revanche", "v rematch"),
    "play": Text("entrée taper la carte", "enter type the card"),
    "count": Text(
        "entrée taper les cartes · espace c'est tout · retour arrière recompter",
        "enter type the cards · space that is all · backspace count again",
    ),
    "draw": Text("d piocher", "d draw"),
    "pass": Text("espace passer", "space pass"),
    "knock": Text("t toquer", "t knock"),
    "out": Text("o qui a fini", "o who went out"),
    "missed": Text("f faute ratée", "f missed fault"),
}
_CORRECTION_HELP = {
    "correct": Text("c corriger une ligne", "c correct an entry"),
    "adjust": Text(
        "h taille d'une main · gauche/droite tour · i sens", "h size of a hand · left/right turn · i direction"
    ),
    "score": Text("e corriger un score", "e fix a score"),
}


class KnockScreen:
    def __init__(self) -> None:
        self._keys = KnockKeys()

    def action(self, key: str, view: Json) -> Command | None:
        return self._keys.action(key, view)

    def help(self, view: Json, language: Language) -> str:
        if self._keys.prompt:
            return Text("entrée valider · échap renoncer", "enter confirm · escape give up").said_in(language)
        return "\n".join(filter(None, (open_keys(keys, view, language) for keys in (_PLAY_HELP, _CORRECTION_HELP))))

    def render(self, view: Json, language: Language) -> RenderableType:
        parts: list[RenderableType] = [_players(view, language) if view["phase"] == "playing" else _sheet(view)]
        if view["phase"] in ("playing", "counting"):
            parts += [Styled(said(_entry(each)), "dim") for each in view["log"][-_ENTRIES_SHOWN:]]
        headline = Styled(said("\n".join(_headline(view, language))), "bold")
        parts.append(Panel(headline, title=_round(view, language), title_align="left"))
        if view["refused"]:
            parts.append(Styled(said(_refused(view, language)), "bold red" if view["refused"]["rung"] else "italic"))
        if view["ask"]:
            parts.append(Styled(said(_ask(view)), "bold yellow"))
        if self._keys.prompt:
            parts.append(Styled(said(f"{PROMPTS[self._keys.prompt].said_in(language)} > {self._keys.line}_"), "bold"))
        return Group(*parts)

    def lines(self, before: Json | None, after: Json, language: Language) -> list[str]:
        old = before or {"log": [], "sheet": [], "phase": None, "round": None}
        begun = after["phase"] in ("playing", "counting") and old["phase"] == "between"
        lines = [_entry(each) for each in after["log"] if begun or each not in old["log"]]
        if after["refused"] and after["refused"] != old.get("refused"):
            lines.append(_refused(after, language))
        lines += _new_scores(old["sheet"], after, language)
        if after["phase"] in ("between", "over") and after["sheet"] and after["sheet"] != old["sheet"]:
            lines += _ranking(after)
        if after["phase"] == "between" and (old["phase"], old["round"]) != ("between", after["round"]):
            lines.append(_round(after, language))
        shown = _headline(before, language) if before else []
        if after["phase"] != "playing":
            lines += [line for line in _headline(after, language) if line not in shown]
        elif _headline(after, language) != shown and not after["naming"]:
            lines.append("     " + " · ".join(_headline(after, language)[1:]))
        if after["ask"] and after["ask"] != old.get("ask"):
            lines.append(_ask(after))
        return lines


def _round(view: Json, language: Language) -> str:
    number = f"{view['round']}/{view['rounds']}"
    return Text(f"Manche {number}", f"Round {number}").said_in(language)


def _headline(view: Json, language: Language) -> list[str]:
    if view["phase"] == "playing":
        player = view["players"][view["turn"]]
        cards = so_many_cards(player["cards"]).said_in(language)
        return [view["top"]["name"].upper(), f"-> {player['name']} ({cards})", view["prompt"]]
    if view["phase"] == "counting":
        cell = view["sheet"][-1]["cells"][view["counter"]]
        so_far = f"{_cards(cell)} = {cell['so_far']}  {_THAT_IS_ALL.said_in(language)}"
        return [view["prompt"], *([so_far] if cell["cards"] else [])]
    testing = view["phase"] == "between" and view["mode"] == "cards"
    return [*([_TEST[view["knock_tested"]].said_in(language)] if testing else []), view["prompt"]]


def _entry(entry: Json) -> str:
    return f"{entry['entry'] + 1:3}. {entry['text']}"


def _cards(cell: Json) -> str:
    return ", ".join(card["name"] for card in cell["cards"])


def _refused(view: Json, language: Language) -> str:
    refused = view["refused"]
    heading = Text("Refusé", "Refused") if refused["rung"] else Text("Mal entendu ?", "Misheard?")
    keys = Text("a accepter quand même · x mal entendu", "a allow it · x misheard")
    return (heading + f" · {refused['who']} · {refused['text']}  [" + keys + "]").said_in(language)


def _ask(view: Json) -> str:
    ask = view["ask"]
    keys = "yn" if ask["kind"] == "knock" else "1234"
    return f"{ask['text']}  " + " · ".join(
        f"{key} = {each['label']}" for key, each in zip(keys, ask["choices"], strict=False)
    )


def _new_scores(before: list[Json], view: Json, language: Language) -> list[str]:
    lines = []
    for index, line in enumerate(view["sheet"]):
        for seat, cell in enumerate(line["cells"]):
            if cell["points"] is not None and (index >= len(before) or before[index]["cells"][seat] != cell):
                name, cards = view["players"][seat]["name"], f" ({_cards(cell)})" if cell["cards"] else ""
                lines.append(Text(f"{name} marque", f"{name} scores").said_in(language) + f" {cell['points']}{cards}")
    return lines


def _ranking(view: Json) -> list[str]:
    width = max(len(player["name"]) for player in view["players"])
    ranked = sorted(view["players"], key=lambda player: player["rank"])
    return [f"  #{player['rank']} {player['name']:{width}} {player['total']:4}" for player in ranked]


def _players(view: Json, language: Language) -> Table:
    table = Table.grid(padding=(0, 2))
    for player in view["players"]:
        turn = player["seat"] == view["turn"]
        table.add_row(
            ("v" if view["clockwise"] else "^") if turn else "",
            Styled(player["name"], "bold reverse" if turn else "bold"),
            so_many_cards(player["cards"]).said_in(language),
            f"{player['total']} pts",
            Styled(_KNOCKS[player["knock"]].said_in(language) if player["knock"] else "", "yellow"),
        )
    return table


def _sheet(view: Json) -> Table:
    table = Table("", box=None, show_footer=True)
    for player in view["players"]:
        table.add_column(Styled(player["name"]), f"{player['total']} (#{player['rank']})", justify="right")
    for number, line in enumerate(view["sheet"], 1):
        table.add_row(str(number), *("…" if cell["points"] is None else str(cell["points"]) for cell in line["cells"]))
    return table
