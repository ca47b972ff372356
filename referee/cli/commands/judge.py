"""`referee judge`: rule on recordings."""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from referee.audio.files.reading import check_readable
from referee.audio.flaws import FLAWS
from referee.cli import options, output
from referee.cli import play_flags as flags
from referee.cli.calls import describe_verdict
from referee.cli.help import argument, option, purpose
from referee.core.errors import InputError, RefereeError
from referee.core.text import USUAL_SPEECH, Text
from referee.core.thresholds import Thresholds
from referee.games.yesno.decks.deck import read_card
from referee.games.yesno.judge.scene import Scene
from referee.hearing.engines.engine import Engine
from referee.hearing.engines.spec import EngineSpec
from referee.review.judging import judge_and_save, judge_file
from referee.review.verdict import Verdict

app = options.new_app()


@app.command(
    help=purpose(
        "Juger des enregistrements. Chaque fichier est une carte ; sans --card ni --reader, toutes les "
        "voix sont jugées.",
        "Rule on recordings. Each file is one card; with neither --card nor --reader, every voice is judged.",
    )
)
def judge(
    files: Annotated[
        list[str], argument("FILE", "WAV, FLAC, Ogg, Opus, MP3 ou m4a.", "WAV, FLAC, Ogg, Opus, MP3 or m4a.")
    ],
    card: Annotated[
        Path | None,
        option(
            "--card FILE",
            "Quelqu'un lit cette carte, écrite à une question par ligne.",
            "Someone reads this card, one question a line.",
        ),
    ] = None,
    reader: Annotated[
        bool,
        option(
            "--reader",
            "Quelqu'un lit une carte au texte inconnu, et parle en premier.",
            "Someone reads a card whose text is unknown, and speaks first.",
        ),
    ] = False,
    as_json: options.JsonOption = False,
    save: Annotated[
        bool,
        option(
            "--save",
            "Garder chaque enregistrement comme une partie, pour « referee replay ».",
            "Keep each recording as a game, for `referee replay`.",
        ),
    ] = False,
    settings: flags.Settings = None,
    slang: flags.Slang = None,
    hums: flags.Hums = None,
    extra_words: flags.ExtraWords = None,
    faults_off: flags.FaultsOff = None,
    answer_timeout: flags.Timeout = None,
    speech: options.SpeechOption = USUAL_SPEECH,
    engine: options.EngineOption = None,
    model: options.ModelOption = None,
    profile: options.ProfileOption = None,
) -> None:
    if card and reader:
        raise InputError(
            "--reader est pour une carte dont le texte est inconnu : avec --card, retirez-le.",
            "--reader is for a card whose text is unknown: with --card, drop it.",
        )
    bans = flags.bans(settings, slang, hums, extra_words, faults_off, answer_timeout)
    scene = Scene(read_card(card) if card else None, reader, bans)
    files = options.with_wildcards(files)
    readable = [file for file in files if _is_readable(file)]
    if not readable:
        raise typer.Exit(InputError.exit_code)
    spec, thresholds = options.choose_hearing(engine, model, profile, speech=speech)
    loaded = spec.load()

    exit_code = InputError.exit_code if len(readable) < len(files) else 0
    for file in readable:
        try:
            if save:
                verdict, game = _judge_and_save(file, spec, loaded, thresholds, scene)
                exit_code = exit_code or (0 if game else RefereeError.exit_code)
            else:
                verdict, game = judge_file(file, loaded, thresholds, scene, speech=speech), None
        except InputError as error:
            output.complain(error.text)
            exit_code = error.exit_code
        else:
            _show(verdict, game, as_json)
    raise typer.Exit(exit_code)


def _judge_and_save(
    file: str, spec: EngineSpec, engine: Engine, thresholds: Thresholds, scene: Scene
) -> tuple[Verdict, str | None]:
    """The verdict, and the name of the game unless it could not be saved."""
    verdict, recorder = judge_and_save(file, spec, engine, thresholds, scene)
    if recorder.trouble:
        output.note(recorder.trouble)
    return verdict, recorder.game_id if recorder.is_saving else None


def _show(verdict: Verdict, game: str | None, as_json: bool) -> None:
    if as_json:
        output.say_json(asdict(verdict) | ({"game": game} if game else {}))
    else:
        for line in describe_verdict(verdict):
            output.say(line)
    for kind in verdict.warnings:
        output.note(Text(f"{verdict.file} : ", f"{verdict.file}: ") + FLAWS[kind].text)
    if game:
        output.note(Text("Pour revoir : ", "To review it: ") + f"referee replay {game}")


def _is_readable(file: str) -> bool:
    try:
        check_readable(file)
    except InputError as error:
        output.complain(error.text)
        return False
    return True
