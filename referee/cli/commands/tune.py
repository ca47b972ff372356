"""`referee tune`: choose thresholds from labelled audio, calibrate to this room, and manage the profiles."""

from collections.abc import Mapping
from contextlib import closing
from dataclasses import dataclass, replace
from datetime import date
from pathlib import Path
from typing import Annotated

from referee.audio.devices.microphone import Microphone
from referee.audio.source import FileSource, Source
from referee.cli import options, output, tune_lines
from referee.cli.help import argument, option, purpose
from referee.cli.play_flags import decimal
from referee.cli.progress import terminal_report
from referee.core.errors import InputError
from referee.core.text import USUAL_SPEECH, Text
from referee.core.thresholds import Thresholds
from referee.games.yesno.decks.deck import read_card
from referee.games.yesno.follow.speakers.known_voices import forget_voices, remember_voices
from referee.games.yesno.judge.scene import Scene
from referee.hearing.engines.spec import EngineSpec
from referee.tuning import profiles
from referee.tuning.calibration import prompter
from referee.tuning.calibration.calibrate import calibrate
from referee.tuning.labelled.sources import gather
from referee.tuning.labelled.takes import Take
from referee.tuning.sweep import study
from referee.tuning.sweep.percepts import Hearer, trim_cache

CALIBRATION_PROFILE = "calibration"

app = options.new_app()


@dataclass(frozen=True, slots=True)
class _Job:
    engine: str | None
    model: str | None
    profile: str | None
    save: str | None
    as_json: bool
    speech: str

    def hearing(self) -> tuple[EngineSpec, Thresholds]:
        return options.choose_hearing(self.engine, self.model, self.profile, speech=self.speech)


@app.command(
    help=purpose(
        "Proposer des seuils d'après du son étiqueté, en partant de --profile. Ou calibrer pour cette pièce.",
        "Propose thresholds from labelled audio, starting from --profile. Or calibrate to this room.",
    )
)
def tune(
    sources: Annotated[
        list[str] | None,
        argument(
            "SOURCE",
            "Des parties enregistrées, des enregistrements étiquetés dans Audacity, ou des dossiers qui "
            "contiennent oui/, non/, si/ et other/. Par défaut, les dernières parties.",
            "Recorded games, recordings with Audacity labels, or folders that hold oui/, non/, si/ and "
            "other/ (in English: yes/, no/ and other/). By default, the latest games.",
        ),
    ] = None,
    budget: Annotated[
        str | None,
        option(
            "--budget N",
            f"Les sonneries à tort tolérées par heure ; {study.USUAL_BUDGET:g} par défaut.",
            f"Wrong rings an hour to accept; {study.USUAL_BUDGET:g} by default.",
        ),
    ] = None,
    save: Annotated[
        str | None, option("--save NAME", "Garder le résultat comme profil.", "Keep the result as a profile.")
    ] = None,
    use: Annotated[
        str | None,
        option(
            "--use NAME", "Prendre ce profil par défaut sur cet ordinateur.", "Make a profile this laptop's default."
        ),
    ] = None,
    detector: Annotated[
        bool,
        option(
            "--detector",
            "Essayer aussi les réglages du détecteur de voix : 6 fois plus long.",
            "Also try the voice detector's settings: 6 times as long.",
        ),
    ] = False,
    card: Annotated[
        Path | None,
        option(
            "--card FILE",
            "Dans les enregistrements, quelqu'un lit cette carte.",
            "The recordings hold a reader of this card.",
        ),
    ] = None,
    reader: Annotated[
        bool,
        option(
            "--reader",
            "Dans les enregistrements, quelqu'un lit une carte inconnue.",
            "The recordings hold a reader of an unknown card.",
        ),
    ] = False,
    calibration: Annotated[
        bool,
        option(
            "--calibrate",
            "Prendre une minute pour apprendre cette pièce et ses voix.",
            "Spend a minute learning this room and its voices.",
        ),
    ] = False,
    players: Annotated[
        str | None,
        option(
            "--players Ana,Luc",
            "Qui calibre, avec les mêmes noms que dans la partie.",
            "Who calibrates, named as in the game.",
        ),
    ] = None,
    page: Annotated[
        bool, option("--page", "Régler ou calibrer dans le navigateur.", "Tune or calibrate in the browser.")
    ] = False,
    listing: Annotated[bool, option("--list", "Lister les profils.", "List the profiles.")] = False,
    delete: Annotated[str | None, option("--delete NAME", "Effacer ce profil.", "Delete a profile.")] = None,
    forget: Annotated[
        bool,
        option(
            "--forget",
            "Effacer les voix apprises, et ce qui a été entendu dans les fichiers étiquetés.",
            "Erase the learnt voices, and what was heard in labelled files.",
        ),
    ] = False,
    as_json: options.JsonOption = False,
    input_file: options.InputOption = None,
    device: options.DeviceOption = None,
    named_speech: options.SpeechOrLastOption = None,
    engine: options.EngineOption = None,
    model: options.ModelOption = None,
    profile: options.ProfileOption = None,
    port: options.PortOption = None,
    no_browser: options.NoBrowserOption = False,
) -> None:
    speech = named_speech or USUAL_SPEECH
    of_audio = {"SOURCE": sources, "--budget": budget is not None, "--card": card, "--reader": reader}
    of_terminal = {"--save": save, "--use": use, "--detector": detector, "--players": players, "--json": as_json}
    manages = listing or forget or delete is not None
    if manages:
        _refuse("--list, --forget, --delete", of_audio | {"--save": save, "--calibrate": calibration, "--page": page})
    if page:
        _refuse("--page", of_terminal)
    else:
        _require("--page", {"--port": port is not None, "--no-browser": no_browser})
    if calibration:
        _refuse("--calibrate", of_audio | {"--detector": detector})
    elif not page:
        _require("--calibrate", {"--players": players, "--input": input_file, "--device": device})

    # Whatever can be refused is refused before a model is fetched and minutes of audio are heard.
    job = _Job(engine, model, profile, None if save is None else profiles.checked_name(save), as_json, speech)
    if profile is not None:
        profiles.check_profile(profile, speech)
    if use is not None and not (job.save and profiles.same_name(use, job.save)):
        profiles.check_named_profile(use, speech)
    wrong_an_hour = study.checked_budget(study.USUAL_BUDGET if budget is None else decimal(budget))
    scene = Scene(read_card(card) if card else None, reader)

    if page:
        from referee.web import Launch, serve

        path = f"/tune?budget={wrong_an_hour:g}" + ("#calibrate" if calibration else "")
        takes = tuple(_gather(sources, scene, speech)) if sources else ()
        hearing = Launch(
            engine=engine,
            model=model,
            profile=profile,
            device=device,
            input=input_file,
            speech=speech if takes else named_speech,
        )
        language = output.chosen_language()
        serve(replace(hearing, path=path, takes=takes, language=language, port=port, browser=not no_browser))
    elif calibration:
        _calibrate(job, players, input_file, device)
    elif not (manages or use is not None) or any(of_audio.values()) or save or detector:
        _study(job, _gather(sources or [], scene, speech), wrong_an_hour, detector)
    if forget:
        forget_voices()
        trim_cache(0)
        output.note(Text("Les voix et les mots entendus sont effacés.", "The voices and the words heard are erased."))
    if delete is not None:
        profiles.delete_profile(delete, speech)
        output.note(Text(f"Le profil {delete} est effacé.", f"The profile {delete} is deleted."))
    if use is not None:
        _use(use, speech)
    if listing:
        _list(as_json, speech)


def _refuse(job: str, flags: Mapping[str, object]) -> None:
    if given := ", ".join(name for name, value in flags.items() if value):
        raise InputError(f"{given} : ne va pas avec {job}.", f"{given}: does not go with {job}.")


def _require(job: str, flags: Mapping[str, object]) -> None:
    if given := ", ".join(name for name, value in flags.items() if value):
        raise InputError(f"{given} : ne sert qu'avec {job}.", f"{given}: only used with {job}.")


def _gather(sources: list[str], scene: Scene, speech: str) -> list[Take]:
    with terminal_report() as report:
        return gather(options.with_wildcards(sources), scene, report, speech)


def _study(job: _Job, takes: list[Take], budget: float, detector: bool) -> None:
    spec, present = job.hearing()
    with terminal_report() as report:
        listener = study.detector_grid(present) if detector else [present]
        proposal = study.make_proposal(study.score_takes(takes, Hearer(spec), listener, report), budget)
    if not job.as_json:
        for line in tune_lines.proposal(proposal, job.speech):
            output.say(line)
    origin = f"Tuned on {date.today()} with {spec.model}, for {budget:g} wrong rings an hour."
    saved = job.save and profiles.save_profile(job.save, spec.engine, proposal.thresholds, origin, job.speech)
    if job.as_json:
        output.say_json(_heard_with(spec, saved) | proposal.as_json(output.language()))
    elif job.save:
        output.say(
            Text("Profil enregistré : ", "Profile saved: ") + f"{saved} ({profiles.as_flags(job.save, job.speech)})"
        )
    elif proposal.is_a_change:
        output.say(Text("Pour la garder : --save NOM --use NOM", "To keep it: --save NAME --use NAME"))


def _calibrate(job: _Job, players: str | None, input_file: Path | None, device: str | None) -> None:
    if players is None:
        raise InputError(
            "Nommez les joueurs : referee tune --calibrate --players Ana,Luc",
            "Name the players: referee tune --calibrate --players Ana,Luc",
        )
    steps, shown = prompter.script(players.split(","), job.speech), set[int]()
    recording = FileSource(input_file) if input_file else None
    spec, present = job.hearing()

    def show(number: int) -> None:
        if number not in shown:
            shown.add(number)
            output.note(steps[number].instruction + f"  {steps[number].words}".rstrip())

    source: Source = recording or Microphone(device)
    with closing(source):
        answers = prompter.record(steps, source, show)
    with terminal_report() as report:
        found = calibrate(answers, Hearer(spec, keep=False), present, report)
    name = job.save or CALIBRATION_PROFILE
    saved = profiles.save_profile(
        name, spec.engine, found.thresholds, f"Calibrated on {date.today()} with {spec.model}.", job.speech
    )
    remember_voices(found.voices, found.voiceprints, job.speech)
    if job.as_json:
        output.say_json(_heard_with(spec, saved) | found.as_json(output.language()))
    else:
        for line in tune_lines.calibration(found):
            output.say(line)
    _use(name, job.speech)


def _heard_with(spec: EngineSpec, saved: object) -> dict[str, str | None]:
    return {"engine": spec.engine, "model": spec.model, "profile": str(saved) if saved else None}


def _use(name: str, speech: str) -> None:
    profiles.set_default_profile(name, speech)
    output.note(Text(f"Cet ordinateur utilise le profil {name}.", f"This laptop now uses the profile {name}."))


def _list(as_json: bool, speech: str) -> None:
    default = profiles.default_profile(speech)
    for name in profiles.profile_names(speech):
        if as_json:
            output.say_json({"name": name, "default": name == default})
        else:
            output.say(Text(f"{name} (par défaut)", f"{name} (default)") if name == default else name)
