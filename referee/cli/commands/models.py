"""`referee models`: list, fetch and remove the recognisers' models."""

from typing import Annotated

import typer

from referee.cli import options, output
from referee.cli.help import argument, purpose
from referee.cli.model_choice import choose_asking
from referee.cli.progress import terminal_report
from referee.core import paths
from referee.core.errors import InputError, RefereeError
from referee.core.text import USUAL_SPEECH, Text
from referee.hearing.engines.folders import check_folder, needs_converting, unwrapped
from referee.hearing.engines.spec import EngineSpec
from referee.models import cache, sources
from referee.models.catalogue import Entry, catalogue
from referee.models.download import address_of
from referee.models.prepare import paired_if_ready
from referee.models.progress import size_text
from referee.models.sources import Source
from referee.speaking.model import fetch_voice, find_voice, remove_voice
from referee.tuning.choice import choose
from referee.tuning.choice.search import download_failed, forget_setbacks
from referee.tuning.choice.trial import kept_result

app = options.new_app()

_INDENT = Text("    ", "    ")


@app.callback(
    invoke_without_command=True,
    help=purpose(
        "Lister, télécharger et supprimer les modèles de reconnaissance. Sans commande, les lister.",
        "List, fetch and remove speech models. With no command, list them.",
    ),
)
def models(context: typer.Context, speech: options.SpeechOption = USUAL_SPEECH) -> None:
    if context.invoked_subcommand is None:
        list_models(speech)


@app.command(
    "list",
    help=purpose(
        "Lister les modèles à télécharger et ceux du disque, sans passer par le réseau.",
        "List the models that can be fetched and those on disk. Uses no network.",
    ),
)
def list_models(speech: options.SpeechOption = USUAL_SPEECH) -> None:
    present = list(dict.fromkeys(sources.from_variable() + sources.on_disk()))
    for name in dict.fromkeys([*catalogue().entries, *(source.name for source in present)]):
        entry = catalogue().entries.get(name)
        copies = [source for source in present if source.name == name]
        output.say(_heading(entry) if entry else f"{name} ({copies[0].engine or '?'})")
        for line in [_state(source, (entry and entry.speech) or speech) for source in copies] or [
            _absence(catalogue().entries[name])
        ]:
            output.say(_INDENT + line)
        if entry and entry.credit:
            output.say(_INDENT + entry.credit)
    voice = catalogue().voice
    output.say(
        Text(f"{voice.name} (la voix de l'arbitre, ", f"{voice.name} (the referee's voice, ") + f"{voice.licence})"
    )
    output.say(_INDENT + (str(folder) if (folder := find_voice(None, speech)) else _absence(voice)))
    output.say(_INDENT + (voice.credit or ""))
    output.say(Text("\nDossier des modèles : ", "\nModels folder: ") + str(paths.cache() / "models"))


@app.command(
    help=purpose(
        "Télécharger des modèles, même après un échec, et les essayer sur de courts extraits.",
        "Download models and try them on short clips, even those whose download failed before.",
    )
)
def fetch(
    names: Annotated[
        list[str] | None,
        argument(
            "NAME",
            "Des modèles ou des moteurs. Par défaut, ce qu'il faut pour jouer.",
            "Models or engines. By default, what a game needs.",
        ),
    ] = None,
    speech: options.SpeechOption = USUAL_SPEECH,
) -> None:
    for entry in catalogue().entries.values():
        if not names or entry.engine == "whisper":  # a Whisper model may need another, to check it
            forget_setbacks(entry.name)
    wanted: list[str | None] = [*names] if names else [None]
    for name in wanted:
        if name == catalogue().voice.name:
            with terminal_report() as report:
                folder = fetch_voice(report)
            output.say(Text(f"{name} est prêt : ", f"{name} is ready: ") + str(folder))
            output.note(catalogue().voice.credit or "")
            continue
        if name is None:
            spec = choose_asking(None, None, speech)
        else:
            model = catalogue().default_name(name, speech) or name
            entry_speech = named.speech if (named := catalogue().named(model)) else None
            with terminal_report() as report:
                spec = choose.require(None, model, report, entry_speech or speech)
        output.say(Text(f"{spec.model} est prêt : ", f"{spec.model} is ready: ") + str(spec.folder))
        if (known := catalogue().entries.get(spec.model)) and known.credit:
            output.note(known.credit)


@app.command(
    help=purpose(
        "Supprimer des modèles du cache. Les dossiers et les archives rangés ailleurs restent intacts.",
        "Delete models from the cache. Folders and archives kept anywhere else are left alone.",
    )
)
def remove(
    names: Annotated[list[str], argument("NAME", "Des modèles, tels que la liste les nomme.", "Models, as listed.")],
) -> None:
    voice = catalogue().voice.name
    found = dict.fromkeys(source for name in names if name != voice for source in _installed(name))
    if voice in names:
        with terminal_report() as report:
            remove_voice(report)
        output.say(Text(f"{voice} est supprimé.", f"{voice} is removed."))
    for source in found:
        with terminal_report() as report:
            if source.path:
                cache.discard(source.path, report)
            if source.name in catalogue().entries:
                cache.discard_downloads(source.name, report)
        output.say(Text(f"{source.name} est supprimé.", f"{source.name} is removed."))


def _installed(name: str) -> list[Source]:
    """Its folders in the cache, or else its unfinished download."""
    entry = catalogue().named(name)
    installed = [source for source in sources.on_disk() if source.is_installed]
    if found := [source for source in installed if source.name == (entry.name if entry else name)]:
        return found
    if entry and cache.downloaded_bytes(entry.name):
        return [Source(entry.name, entry.engine)]
    names = ", ".join(source.name for source in installed) or "-"
    raise InputError(
        f"« {name[:200]} » n'est pas dans le cache, et rien n'a été supprimé. S'y trouvent : {names}.",
        f"'{name[:200]}' is not in the cache, and nothing was removed. It holds: {names}.",
    )


def _heading(entry: Entry) -> Text:
    heading = Text(entry.name, entry.name) + f" ({entry.engine}, {entry.licence}"
    if entry == catalogue().best:
        heading += Text(", le meilleur, par défaut une fois téléchargé", ", the best, and the default once downloaded")
    elif entry.speech:
        heading += (
            Text(", par défaut au premier lancement", ", default at a first start") + f", --speech {entry.speech}"
        )
    if entry.checked_by:
        heading += Text(f", avec {entry.checked_by}", f", with {entry.checked_by}")
    if entry.name == catalogue().second_opinion:
        heading += Text(", second avis", ", second opinion")
    return heading + ")"


def _absence(entry: Entry) -> Text:
    line = Text("à télécharger : ", "to download: ") + size_text(entry.size)
    if received := cache.downloaded_bytes(entry.name):
        line += Text(", déjà reçu : ", ", already received: ") + size_text(received)
    if entry.engine == "vosk":
        line += f", {address_of(entry)}"
    else:
        line += Text(", gardé sur le disque : ", ", kept on disk: ") + size_text(entry.kept)
    return (
        line + Text(" (le dernier essai a échoué)", " (the last try failed)") if download_failed(entry.name) else line
    )


def _state(source: Source, speech: str) -> Text:
    assert source.path is not None
    place = Text(f"{source.path} : ", f"{source.path}: ")
    folder = unwrapped(source.path)
    if source.path.is_file() or needs_converting(folder):
        return place + Text("préparé au premier usage", "prepared at first use")
    try:
        result = kept_result(paired_if_ready(EngineSpec(check_folder(folder), source.name, folder, speech=speech)))
    except RefereeError as error:
        return error.text
    if result is None:
        return place + Text("pas encore essayé", "not tried yet")
    is_slow = result.passed and not result.keeps_up
    return (
        place
        + result.outcome
        + (Text(", trop lent pour jouer en direct", ", too slow for a live game") if is_slow else "")
    )
