"""The flags that name the players and the house rules, and the set-up that they make."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Any

from referee.cli.help import option
from referee.core.errors import InputError
from referee.core.game import Json
from referee.games.yesno.judge.findings import Bans
from referee.games.yesno.rules.house_rules import parse_rules
from referee.games.yesno.rules.settings import read_settings
from referee.languages.normalise import fold

Players = Annotated[
    str | None,
    option(
        "--players Ana,Luc,Zoé",
        "Les joueurs, dans le sens des aiguilles d'une montre. Un seul joue en solo ; de 7 à 40, ils font une classe.",
        "The players, clockwise. One plays alone against the referee, and 7 to 40 make a class.",
    ),
]
Children = Annotated[
    list[str] | None,
    option(
        "--child NAMES",
        "Les enfants : plus de temps, et le paquet pour enfants.",
        "Who is a child: more time, and the child deck.",
    ),
]
NonReaders = Annotated[
    list[str] | None,
    option(
        "--non-reader NAMES",
        "Ceux qui ne lisent pas : à leur tour, l'arbitre lit pour eux.",
        "Who does not read: on their turn, the referee reads for them.",
    ),
]
ReadAloud = Annotated[
    bool,
    option(
        "--read-aloud",
        "L'arbitre lit toutes les cartes, et chacun répond à son tour.",
        "The referee reads every card, and everyone answers in turn.",
    ),
]
Pace = Annotated[
    str | None,
    option(
        "--pace calm|normal|quick",
        "Le rythme de l'arbitre quand il lit : tranquille (calm), normal ou rapide (quick).",
        "How fast the referee reads.",
    ),
]
Announce = Annotated[
    bool | None,
    option(
        "--announce/--no-announce",
        "Annoncer à voix haute les tours, les pions et le gagnant.",
        "Say aloud whose turn it is, who moves and who has won.",
    ),
]
Volume = Annotated[
    int | None,
    option(
        "--volume N", "Le volume de sa voix, de 0 à 100.", "The volume of its voice, from 0 to 100.", min=0, max=100
    ),
]
VoiceFolder = Annotated[
    Path | None,
    option(
        "--voice FOLDER",
        "Un dossier qui contient Kokoro, le modèle de sa voix, pour ne pas le télécharger.",
        "A folder that holds Kokoro, the model of its voice, in place of the download.",
    ),
]
FirstReader = Annotated[
    str | None,
    option(
        "--first-reader NAME",
        "Qui lit en premier. Par défaut, le premier nommé.",
        "Who reads first. By default the first named.",
    ),
]
HeadStarts = Annotated[
    list[str] | None,
    option("--head-start NAME=N", "Donner N cases d'avance à un joueur.", "Start a player N squares ahead."),
]
Settings = Annotated[
    Path | None,
    option(
        "--settings FILE",
        "Les règles maison, en TOML. Les options l'emportent sur le fichier.",
        "House rules in TOML. Flags override the file.",
    ),
]
Mode = Annotated[
    str | None,
    option(
        "--mode auto|race",
        "Qui sonne : l'arbitre (auto) ou les joueurs (race).",
        "Who rings: the referee (auto) or the players (race).",
    ),
]
Travel = Annotated[
    bool | None,
    option(
        "--travel/--no-travel", "Sans plateau : le premier à 10 cartes gagne.", "No board: the first to 10 cards wins."
    ),
]
Track = Annotated[
    str | None,
    option(
        "--track TEXT",
        "Les cases : . simple, D DRING, * centre. Par défaut ..D..D.D.*",
        "The squares: . plain, D DING, * centre. Default ..D..D.D.*",
    ),
]
Slang = Annotated[
    bool | None,
    option(
        "--slang/--no-slang",
        "Compter ou non ouais, nan et leurs pareils comme des fautes.",
        "Whether slang (yeah, nope; ouais, nan) is a fault.",
    ),
]
Hums = Annotated[
    bool | None,
    option(
        "--hums/--no-hums",
        "En anglais, compter ou non uh-huh et mm-hmm comme des fautes. Par défaut, non.",
        "In English, whether uh-huh and mm-hmm are faults. By default they are not.",
    ),
]
Timeout = Annotated[
    str | None,
    option("--answer-timeout SECONDS", "Le temps pour répondre. Par défaut 4.", "The time to answer. Default 4."),
]
ChildTimeout = Annotated[
    str | None,
    option(
        "--child-answer-timeout SECONDS", "De même pour un enfant. Par défaut 6.", "The same for a child. Default 6."
    ),
]
ChildHeadStart = Annotated[
    int | None,
    option("--child-head-start N", "Donner N cases d'avance à chaque enfant.", "Start every child N squares ahead."),
]
ExtraWords = Annotated[
    list[str] | None,
    option(
        "--extra-words WORDS", "D'autres mots interdits, comme blanc,noir.", "More banned words, as in black,white."
    ),
]
FaultsOff = Annotated[
    list[str] | None,
    option(
        "--faults-off [NAME=]FAULTS",
        "Les fautes à ne pas compter, parmi si, repeat (répétition), timeout (silence), refusal (refus) "
        "et nod (signe de tête).",
        "Do not count these, of si,repeat,timeout,refusal,nod.",
    ),
]
Misreading = Annotated[
    str | None,
    option(
        "--misreading flag|void|off",
        "Une question mal lue est signalée (flag), annule la faute qui suit (void) ou passe (off).",
        "What a misread question does.",
    ),
]
RaceWindow = Annotated[
    str | None,
    option(
        "--race-window SECONDS",
        "La durée d'une course à la sonnette. Par défaut 2.",
        "How long a race to the bell lasts. Default 2.",
    ),
]


def split(values: Sequence[str] | None) -> list[str]:
    """A flag that can be repeated, given as a list with commas, or both."""
    return [part.strip() for value in values or () for part in re.split("[,;]", value) if part.strip()]


def decimal(text: str | None) -> float | str | None:
    """A decimal comma is allowed. What is no number stays as text, for the rules to refuse by name."""
    try:
        return None if text is None else float(text.replace(",", ".").removesuffix("s"))
    except ValueError:
        return text


def house_rules(settings: Path | None, **flags: Any) -> Json:
    """The settings file, overridden by the flags that were given."""
    rules = read_settings(settings) | {name: value for name, value in flags.items() if value not in (None, [])}
    try:
        parse_rules(rules)
    except InputError as error:  # the file has been checked, so a flag is at fault
        flag, cure = f"--{error.field}".replace("_", "-"), error.text.on_page
        raise InputError(f"{flag} : {cure.fr}", f"{flag}: {cure.en}") from None
    return rules


def bans(
    settings: Path | None,
    slang: bool | None,
    hums: bool | None,
    extra_words: Sequence[str] | None,
    faults_off: Sequence[str] | None,
    answer_timeout: str | None = None,
) -> Bans:
    """The house rules for a command that judges with no players."""
    given = {"hums": hums, "extra_words": split(extra_words), "faults_off": split(faults_off)}
    return parse_rules(house_rules(settings, slang=slang, answer_timeout=decimal(answer_timeout), **given)).bans()


def table_wide(faults_off: Sequence[str] | None) -> list[str]:
    return split([each for each in faults_off or () if "=" not in each])


def seat_players(
    names: Sequence[str],
    children: Sequence[str] | None,
    first_reader: str | None,
    head_starts: Sequence[str] | None,
    faults_off: Sequence[str] | None,
    non_readers: Sequence[str] | None,
    absent: Sequence[str] | None = None,
) -> Json:
    players: list[Json] = [{"name": name} for name in names]
    for name in split(children):
        players[_seat(names, name, "--child")]["child"] = True
    for name in split(non_readers):
        players[_seat(names, name, "--non-reader")]["non_reader"] = True
    for given in split(head_starts):
        name, _, squares = given.rpartition("=")
        if not name or not re.fullmatch("[0-9]{1,4}", squares.strip()):
            raise InputError("Écrivez par exemple --head-start Zoé=2.", "Write for example --head-start Zoé=2.")
        players[_seat(names, name, "--head-start")]["head_start"] = int(squares)
    for given in faults_off or ():
        name, named, faults = given.rpartition("=")
        if named:
            players[_seat(names, name, "--faults-off")].setdefault("faults_off", []).extend(split([faults]))
    for name in split(absent):
        players[_seat(names, name, "--absent")]["absent"] = True
    first = {"first_reader": _seat(names, first_reader, "--first-reader")} if first_reader else {}
    return ({"players": players} if players else {}) | first


def _seat(names: Sequence[str], name: str, flag: str) -> int:
    for spelling in (str.strip, lambda text: fold(text.strip())):
        spelt = [spelling(each) for each in names]
        if spelling(name) in spelt:
            return spelt.index(spelling(name))
    listed = ", ".join(names) or "…"
    raise InputError(
        f"{flag} : « {name[:40]} » n'est pas parmi les joueurs de --players ({listed}).",
        f"{flag}: “{name[:40]}” is not among --players ({listed}).",
    )
