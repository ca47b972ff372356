"""The keys of KNOCK in a terminal. Some act at once, and some open a line to type in."""

from collections.abc import Callable

from referee.cli.terminal.screen import Command
from referee.core.errors import InputError
from referee.core.game import Json
from referee.core.text import Text
from referee.languages.normalise import fold

_LONGEST_LINE = 400
_CHOICE_KEYS = {key: number for row in ("1234", "&é\"'") for number, key in enumerate(row)}  # AZERTY too
_CARD_STARTS = frozenset("123456789AVDRJKQ")
_PLAIN_KEYS = {"d": Command("draw"), " ": Command("pass"), "t": Command("knock"), "f": Command("missed")}

PROMPTS = {
    "enter": Text(
        "Carte (7p, D♥, valet de trèfle), cartes à compter, ou =points", "Card (7s, Q♥), cards to count, or =points"
    ),
    "o": Text("Qui a fini ? (nom ou numéro)", "Who went out? (name or number)"),
    "c": Text(
        "Ligne et correction (4 10p, 4 pioche, 4 -, 4 + 10p)", "Entry and correction (4 10s, 4 draw, 4 -, 4 + 10s)"
    ),
    "h": Text("Joueur et nombre de cartes (Luc 5)", "Player and number of cards (Luc 5)"),
    "e": Text(
        "Manche, joueur et points (2 Luc 51 ; si c'est Ana qui a fini, 2 Luc 51 > Ana)",
        "Round, player and points (2 Luc 51; if it was Ana who went out, 2 Luc 51 > Ana)",
    ),
}


class KnockKeys:
    def __init__(self) -> None:
        self.prompt: str | None = None  # the key that opened the line
        self.line = ""

    def action(self, key: str, view: Json) -> Command | None:
        if self.prompt is not None:
            return self._type(self.prompt, key, view)
        ask = view["ask"]
        # Play goes on during the question about a knock, so there the figures still begin cards.
        if ask and ask["kind"] != "knock" and key in _CHOICE_KEYS:
            choices = ask["choices"][_CHOICE_KEYS[key] :]
            return Command("decide", None, {"choice": choices[0]["id"]}) if choices else Command()
        if key in PROMPTS or key in _CARD_STARTS or key == "=":
            self.prompt, self.line = (key, "") if key in PROMPTS else ("enter", key)
            return Command()
        match key:
            case "y" | "n" if ask and ask["kind"] == "knock":
                return Command("decide", None, {"choice": "yes" if key == "y" else "no"})
            case " " if "count" in view["actions"]:
                return Command("count", None, {"done": True})
            case "backspace" if "count" in view["actions"]:
                return Command("count", None, {"afresh": True})
            case "a":
                return Command("allow")
            case "i":
                return Command("adjust", None, {"clockwise": not view["clockwise"]})
            case "left" | "right":
                turn = (view["turn"] + (1 if key == "right" else -1)) % len(view["players"])
                return Command("adjust", None, {"turn": turn})
        return _PLAIN_KEYS.get(key)

    def _type(self, prompt: str, key: str, view: Json) -> Command:
        if key in ("enter", "escape"):
            line, self.prompt, self.line = self.line.strip(), None, ""
            return _READERS[prompt](line, view) if line and key == "enter" else Command()
        if key == "backspace":
            self.line = self.line[:-1]
        elif len(key) == 1 and key.isprintable() and len(self.line) < _LONGEST_LINE:
            self.line += key
        return Command()


def _cards(line: str, view: Json) -> Command:
    if "suit" in view["actions"]:
        return Command("suit", None, {"suit": line})
    if "count" not in view["actions"]:
        return Command("play", None, {"card": line})
    if line.startswith("="):
        return Command("score", None, {"seat": view["counter"], "points": _number(line[1:])})
    return Command("count", None, {"cards": line, "typed": True})


def _correction(line: str, view: Json) -> Command:
    number, _, wanted = (part.strip() for part in line.partition(" "))
    details: Json = {"entry": _number(number) - 1, "insert": wanted.startswith("+")}
    wanted = wanted.removeprefix("+").strip()
    kind = next((each["kind"] for each in view["log"] if each["entry"] == details["entry"]), None)
    if wanted == "-":
        details["remove"] = True
    elif wanted.lower() in ("pioche", "draw"):
        details["draw"] = True
    elif kind == "knocked" and not details["insert"]:
        details["knock"] = wanted.lower() in ("oui", "yes")
    elif kind == "wentout":
        details["seat"] = _seat(wanted, view)
    else:
        details["suit" if kind == "named" and not details["insert"] else "card"] = wanted
    return Command("correct", None, details)


def _hand_size(line: str, view: Json) -> Command:
    name, _, size = line.rpartition(" ")
    sizes = [player["cards"] for player in view["players"]]
    sizes[_seat(name, view)] = _number(size)
    return Command("adjust", None, {"sizes": sizes})


def _score(line: str, view: Json) -> Command:
    score, _, out = line.partition(" >")
    number, _, rest = score.strip().partition(" ")
    name, _, points = rest.rpartition(" ")
    details = {"round": _number(number) - 1, "seat": _seat(name, view), "points": _number(points)}
    return Command("score", None, details | ({"out": _seat(out, view)} if out else {}))


def _number(text: str) -> int:
    if not text.strip().isdecimal():
        raise InputError(f"« {text[:40]} » n'est pas un nombre.", f"“{text[:40]}” is not a number.")
    return int(text)


def _seat(text: str, view: Json) -> int:
    names = [player["name"] for player in view["players"]]
    for known in ([fold(name) for name in names], [str(seat + 1) for seat in range(len(names))]):
        if fold(text.strip()) in known:
            return known.index(fold(text.strip()))
    raise InputError(
        f"« {text[:40]} » n'est pas à la table ({', '.join(names)}).",
        f"“{text[:40]}” is not at the table ({', '.join(names)}).",
    )


_READERS: dict[str, Callable[[str, Json], Command]] = {
    "enter": _cards,
    "o": lambda line, view: Command("out", None, {"seat": _seat(line, view)}),
    "c": _correction,
    "h": _hand_size,
    "e": _score,
}
