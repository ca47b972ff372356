"""The flags that every command which hears audio shares, and what they resolve to."""

import glob
import os
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from referee.cli import output
from referee.cli.help import option
from referee.core.text import USUAL_SPEECH

if TYPE_CHECKING:
    from referee.core.thresholds import Thresholds
    from referee.hearing.engines.spec import EngineSpec
    from referee.models.catalogue import Entry


def _checked_speech(code: str | None) -> str | None:
    if code is None or (code := code.lower()) == USUAL_SPEECH:
        return code
    from referee.languages.packs import pack_named

    pack = pack_named(code)
    pack.check()
    output.suggest_language(pack.about.screens)
    return code


_SPEECH = option(
    "--speech fr|en",
    "La langue dans laquelle on joue. Par défaut le français, ou sur la page la dernière choisie.",
    "The language that the players speak. By default French or, on the page, the last one chosen.",
    callback=_checked_speech,
)
SpeechOption = Annotated[str, _SPEECH]
SpeechOrLastOption = Annotated[str | None, _SPEECH]
EngineOption = Annotated[
    str | None,
    option(
        "--engine vosk|parakeet|whisper",
        "Le moteur de reconnaissance. Par défaut Parakeet une fois téléchargé, et Vosk d'ici là.",
        "The recogniser. By default Parakeet once it is downloaded, and Vosk until then.",
    ),
]
ModelOption = Annotated[
    str | None,
    option(
        "--model NAME_OR_FOLDER",
        "Le modèle du moteur : voir « referee models ».",
        "The recogniser's model: see `referee models`.",
    ),
]
ProfileOption = Annotated[
    str | None,
    option(
        "--profile NAME_OR_FILE",
        "Les seuils : strict, normal, lenient (indulgent) ou un profil que vous avez réglé.",
        "Thresholds: strict, normal, lenient or one that you tuned.",
    ),
]
DeviceOption = Annotated[
    str | None,
    option("--device NAME_OR_NUMBER", "Le micro : voir « referee doctor ».", "The microphone: see `referee doctor`."),
]
SpeakerOption = Annotated[
    str | None,
    option(
        "--speaker NAME_OR_NUMBER",
        "Le haut-parleur de la sonnette : voir « referee doctor ».",
        "Where the bell sounds: see `referee doctor`.",
    ),
]
InputOption = Annotated[
    Path | None,
    option(
        "--input FILE",
        "Un enregistrement à écouter à la place du micro.",
        "A recording to hear in place of the microphone.",
    ),
]
TerminalOption = Annotated[bool, option("--terminal", "Jouer ici, sans navigateur.", "Play here, with no browser.")]
SeedOption = Annotated[
    int | None, option("--seed N", "Le même mélange des cartes à chaque fois.", "The same shuffle every time.")
]
ResumeOption = Annotated[
    bool,
    option(
        "--resume",
        "Reprendre la dernière partie inachevée, avec ses réglages.",
        "Carry on the last unfinished game, as it was set up.",
    ),
]
NoRecordOption = Annotated[
    bool,
    option(
        "--no-record",
        "Ne rien garder sur le disque. On peut quand même réécouter.",
        "Keep nothing on disk. Replay still works.",
    ),
]
OrdersOption = Annotated[
    bool | None,
    option(
        "--orders/--no-orders",
        "Obéir ou non aux ordres à la voix, comme « arbitre, annule ». Par défaut, oui.",
        "Whether to obey spoken orders, such as “referee, undo” or “arbitre, annule”. By default, yes.",
    ),
]
PortOption = Annotated[int | None, option("--port N", "Le port de la page.", "The page's port.", min=0, max=65535)]
LanOption = Annotated[
    bool, option("--lan", "Accueillir les téléphones de ce réseau.", "Let phones on this network join.")
]
NoBrowserOption = Annotated[
    bool,
    option(
        "--no-browser", "Afficher l'adresse de la page, sans l'ouvrir.", "Print the page's address, and open nothing."
    ),
]
JsonOption = Annotated[bool, option("--json", "Écrire du JSON, un objet par ligne.", "Print JSON, one object a line.")]


def new_app() -> typer.Typer:
    """A command's `app`, without typer's shell-completion flags."""
    return typer.Typer(add_completion=False, rich_markup_mode=None, pretty_exceptions_enable=False)


def with_wildcards(names: Iterable[str]) -> list[str]:
    """Each name, or the files that it matches: the shells of Windows leave *.wav to the program."""
    return [
        found
        for name in names
        for found in ([] if os.path.lexists(name) else sorted(glob.glob(name))) or [name]  # noqa: PTH207 - any root
    ]


def choose_hearing(
    engine: str | None,
    model: str | None,
    profile: str | None,
    meanwhile: Callable[["Entry"], None] | None = None,
    speech: str = USUAL_SPEECH,
) -> tuple["EngineSpec", "Thresholds"]:
    """What --engine, --model and --profile name, fetched and tried if need be. For `meanwhile`, see `offer_upgrade`."""
    from referee.cli.model_choice import choose_asking, offer_upgrade
    from referee.tuning.profiles import engine_for, model_and_thresholds

    engine = engine_for(profile, engine, model, speech)

    def choose() -> "EngineSpec":
        spec = choose_asking(engine, model, speech)
        return spec if engine or model else offer_upgrade(spec, meanwhile)

    return model_and_thresholds(profile, choose, speech)
