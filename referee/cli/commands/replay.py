"""`referee replay`: review, judge again or export a recorded game."""

from contextlib import suppress
from pathlib import Path
from typing import Annotated
from urllib.parse import quote

from referee.cli import options, output, replay_lines
from referee.cli.help import argument, option, purpose
from referee.cli.new_file import new_file
from referee.cli.progress import terminal_report
from referee.core.errors import InputError, RefereeError
from referee.core.text import Text
from referee.journal import store
from referee.journal.records import JOURNAL
from referee.models.progress import Progress
from referee.review import exports
from referee.review.dispute import moment_json
from referee.review.dispute_page import dispute_page
from referee.review.opinions import keep_opinion
from referee.review.rejudge import rejudge
from referee.review.review import Review
from referee.review.second_opinion import second_opinion
from referee.tuning.choice import choose
from referee.tuning.profiles import load_thresholds

app = options.new_app()


@app.command(
    help=purpose(
        "Revoir une partie enregistrée, la dernière par défaut.", "Review a recorded game, the last one by default."
    )
)
def replay(
    game: Annotated[
        str | None,
        argument(
            "GAME",
            "Un nom donné par « referee games », ou le dossier d'une partie.",
            "An id from `referee games`, or a game's folder.",
        ),
    ] = None,
    terminal: Annotated[
        bool,
        option(
            "--terminal",
            "Afficher le compte rendu au lieu d'ouvrir la page.",
            "Print the account instead of opening the page.",
        ),
    ] = False,
    as_json: options.JsonOption = False,
    again: Annotated[
        bool,
        option(
            "--rejudge",
            "Réécouter le son, et lister les décisions qui changeraient.",
            "Hear the audio again, and list the calls that would change.",
        ),
    ] = False,
    opinion: Annotated[
        bool,
        option(
            "--second-opinion",
            "Faire écouter une décision à un autre moteur.",
            "Have another engine hear one call.",
        ),
    ] = False,
    target: Annotated[
        Path | None,
        option(
            "--export FILE",
            "Écrire un .wav, un .txt (étiquettes Audacity), un .vtt ou un .html (une décision).",
            "Write .wav, .txt (Audacity labels), .vtt, or .html (one call).",
        ),
    ] = None,
    call: Annotated[
        int | None,
        option(
            "--call N",
            "La décision à exporter ou à écouter, par le numéro que lui donne --terminal.",
            "The call to export or hear, as --terminal numbers it.",
        ),
    ] = None,
    engine: options.EngineOption = None,
    model: options.ModelOption = None,
    profile: options.ProfileOption = None,
    port: options.PortOption = None,
    no_browser: options.NoBrowserOption = False,
) -> None:
    jobs = {"--rejudge": again, "--second-opinion": opinion, "--export": target is not None}
    if sum(jobs.values()) > 1:
        raise InputError(f"Choisissez une seule option parmi {', '.join(jobs)}.", f"Choose one of {', '.join(jobs)}.")
    _check_used("--engine, --model", engine or model, again or opinion, "--rejudge, --second-opinion")
    _check_used("--profile", profile, again, "--rejudge")
    _check_used("--call", call, opinion or target is not None, "--export, --second-opinion")
    review = Review(_find(game))
    for warning in review.warnings:
        output.note(warning)
    if again:
        _rejudge(review, engine, model, profile, as_json)
    elif opinion:
        _second_opinion(review, call, engine, model, as_json)
    elif target is not None:
        _export(review, call, target)
    elif as_json:
        output.say_json(review.as_json(output.language()))
    elif terminal:
        for line in replay_lines.account(review):
            output.say(line)
    else:
        _open_page(review, port, browser=not no_browser)


def _check_used(flags: str, value: object, used: bool, jobs: str) -> None:
    if value is not None and not used:
        raise InputError(f"{flags} : ne sert qu'avec {jobs}.", f"{flags}: only used with {jobs}.")


def _find(game: str | None) -> Path:
    if game:
        path = Path(game).resolve()
        folder = path.parent if path.name == JOURNAL else path
        with suppress(OSError):  # such as a name too long for a path
            if (folder / JOURNAL).is_file():
                return folder
    return store.find_game(game)


def _open_page(review: Review, port: int | None, browser: bool) -> None:
    from referee.web import Launch, serve

    folder = review.stored.folder
    if folder.parent.resolve() != store.root().resolve():
        raise InputError(
            f"La page ne montre que les parties de {store.root()}. Copiez-y ce dossier, ou ajoutez --terminal.",
            f"The page only shows the games in {store.root()}. Copy this folder there, or add --terminal.",
        )
    path = f"/review?game={quote(folder.name)}"
    serve(Launch(language=output.chosen_language(), port=port, browser=browser, path=path))


def _rejudge(review: Review, engine: str | None, model: str | None, profile: str | None, as_json: bool) -> None:
    stored, language = review.stored, output.language()
    if not stored.audio.spans():
        raise InputError("Cette partie n'a pas de son à rejuger.", "This game has no audio to judge again.")
    if model is None and engine in (None, stored.hearing.engine):
        engine, model = stored.hearing.engine, stored.hearing.model
    spec, thresholds = options.choose_hearing(engine, model, profile, speech=stored.game.speech)
    if profile is None and spec.engine == stored.hearing.engine:
        thresholds = stored.thresholds
    listening = Text("Nouvelle écoute", "Listening again")
    with terminal_report() as report:
        result = rejudge(stored, spec.load(), thresholds, lambda done, total: report(Progress(listening, done, total)))
    if as_json:
        changes = [
            {
                "before": change.before and moment_json(change.before, language),
                "after": change.after and moment_json(change.after, language),
            }
            for change in result.changes
        ]
        skipped = [chapter.title for chapter in result.skipped]
        outcome = {"changes": changes, "unchanged": result.unchanged, "skipped": skipped}
        output.say_json(review.as_json(language) | {"rejudged": {"engine": spec.engine, "model": spec.model}} | outcome)
    else:
        for line in replay_lines.changes(result, f"{spec.engine} {spec.model}"):
            output.say(line)


def _second_opinion(review: Review, call: int | None, engine: str | None, model: str | None, as_json: bool) -> None:
    dispute, heard_by = review.dispute(call), review.stored.hearing.engine
    speech = dispute.game.speech
    with terminal_report() as report:
        spec = (
            choose.choose(engine, model, report, choose.go_ahead, speech)
            if engine or model
            else choose.second_opinion(report, heard_by, speech)
        )
    opinion = second_opinion(dispute, spec.load(), load_thresholds(None, spec.engine, speech))
    try:
        keep_opinion(review.stored.folder, opinion, review.chapters)
    except RefereeError as error:
        output.note(error.text)
    if as_json:
        output.say_json(opinion.beside(dispute.moment, dispute.words))
    else:
        for line in replay_lines.opinions(review, dispute, opinion):
            output.say(line)


def _export(review: Review, call: int | None, target: Path) -> None:
    language, kind = output.language(), target.suffix.lower()
    start, end = (0, review.stored.length) if call is None else review.moment(call).replay_span
    if kind == ".html":
        text = dispute_page(review, review.dispute(call), language)
    elif kind == ".txt":
        text = exports.audacity_labels(review, start, end)
    elif kind == ".vtt":
        text = exports.webvtt(review, start, end, language)
    elif kind != ".wav":
        raise InputError(
            f"{target} : le nom doit finir par .wav, .txt, .vtt ou .html.",
            f"{target}: the name must end in .wav, .txt, .vtt or .html.",
        )
    elif next(review.stored.audio.pieces(start, end), None) is None:
        raise InputError("Il n'y a pas de son à exporter.", "There is no audio to export.")
    with new_file(target) as file:
        if kind == ".wav":
            exports.export_wav(review, file, start, end)
        else:
            file.write(text.encode("utf-8", "replace"))
    output.say(str(target))
