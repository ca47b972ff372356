"""The flags that every command which hears audio shares, and what they resolve to."""

import glob
import os
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    from referee.core.thresholds import Thresholds
    from referee.hearing.models.spec import EngineSpec

EngineOption = Annotated[
    str | None,
    typer.Option("--engine", metavar="vosk|whisper", help="The recogniser. By default Vosk, or else Whisper."),
]
ModelOption = Annotated[
    str | None, typer.Option("--model", metavar="NAME_OR_FOLDER", help="The recogniser's model: see `referee models`.")
]
ProfileOption = Annotated[
    str | None,
    typer.Option(
        "--profile", metavar="NAME_OR_FILE", help="Thresholds: strict, normal, lenient or one that you tuned."
    ),
]
DeviceOption = Annotated[
    str | None, typer.Option("--device", metavar="NAME_OR_NUMBER", help="The microphone: see `referee doctor`.")
]
SpeakerOption = Annotated[
    str | None, typer.Option("--speaker", metavar="NAME_OR_NUMBER", help="Where the bell sounds: see `referee doctor`.")
]
InputOption = Annotated[
    Path | None, typer.Option("--input", metavar="FILE", help="A recording to hear in place of the microphone.")
]
TerminalOption = Annotated[bool, typer.Option("--terminal", help="Play here, with no browser.")]
SeedOption = Annotated[int | None, typer.Option("--seed", metavar="N", help="The same shuffle every time.")]
ResumeOption = Annotated[bool, typer.Option("--resume", help="Carry on the last unfinished game, as it was set up.")]
NoRecordOption = Annotated[bool, typer.Option("--no-record", help="Keep nothing on disk. Replay still works.")]
PortOption = Annotated[int | None, typer.Option("--port", min=0, max=65535, metavar="N", help="The page's port.")]
LanOption = Annotated[bool, typer.Option("--lan", help="Let phones on this network join.")]
NoBrowserOption = Annotated[bool, typer.Option("--no-browser", help="Print the page's address, and open nothing.")]
JsonOption = Annotated[bool, typer.Option("--json", help="Print JSON, one object a line.")]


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


def choose_hearing(engine: str | None, model: str | None, profile: str | None) -> tuple["EngineSpec", "Thresholds"]:
    """What --engine, --model and --profile name."""
    from referee.tuning.profiles import model_and_thresholds

    return model_and_thresholds(profile, lambda: choose_engine(engine, model))


def choose_engine(engine: str | None, model: str | None) -> "EngineSpec":
    """What --engine and --model name, fetched and proved if need be, with progress on standard error."""
    from referee.cli.progress import terminal_report
    from referee.hearing.models.choice import choose

    with terminal_report() as report:
        return choose(engine, model, report)
