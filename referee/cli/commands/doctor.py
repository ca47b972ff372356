"""`referee doctor`: checks the devices, the input level, the bell and each engine. No failure stops the rest."""

import platform
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import replace
from importlib.metadata import version

from referee.audio.devices import portaudio
from referee.audio.devices.microphone import MUTED, Microphone
from referee.audio.devices.speaker import Speaker
from referee.audio.meters import SILENCE_DB
from referee.audio.source import Block
from referee.cli import options, output
from referee.cli.help import purpose
from referee.cli.model_choice import choose_asking
from referee.cli.progress import terminal_report
from referee.core import paths
from referee.core.clock import to_samples
from referee.core.errors import InputError, RefereeError
from referee.core.text import USUAL_SPEECH, Text
from referee.hearing.engines.spec import EngineSpec
from referee.models import sources
from referee.models.catalogue import ENGINES
from referee.models.prepare import paired_if_ready, prepare
from referee.tuning.choice.choose import require
from referee.tuning.choice.trial import result_of, run_trial
from referee.tuning.choice.trial_result import TrialResult

app = options.new_app()

_LISTEN_S = 3
_QUIET_DB = -45.0
_CLIPPED_DB = -0.1
_FINE, _BAD, _PLAIN = (Text(mark, mark) for mark in ("  ✓ ", "  ✗ ", "    "))


@app.command(
    help=purpose(
        "Vérifier le micro et le haut-parleur, et réessayer chaque moteur sur les extraits fournis.",
        "Check the microphone and the speaker, and try each engine afresh on the bundled clips.",
    )
)
def doctor(
    speech: options.SpeechOption = USUAL_SPEECH,
    engine: options.EngineOption = None,
    model: options.ModelOption = None,
    device: options.DeviceOption = None,
    speaker: options.SpeakerOption = None,
) -> None:
    wanted = sources.wanted(engine, model, speech)
    output.say(f"referee {version('referee')}, Python {platform.python_version()}, {platform.platform()}")
    output.say(Text("Parties et réglages : ", "Games and settings: ") + str(paths.home()))
    output.say(Text("Modèles : ", "Models: ") + str(paths.cache() / "models"))

    output.say(Text("\nMicro", "\nMicrophone"))
    with _check():
        _list_devices("input")
        _check_microphone(device)
    output.say(Text("\nHaut-parleur", "\nSpeaker"))
    with _check():
        _list_devices("output")
        _check_bell(speaker)
    output.say(Text("\nMoteurs, sur des voix de synthèse", "\nEngines, on synthetic voices"))
    _check_engines(engine, model, wanted, speech)


@contextmanager
def _check() -> Iterator[None]:
    try:
        yield
    except InputError:
        raise  # a flag that names no device
    except RefereeError as error:
        output.say(_BAD + error.text)


def _list_devices(kind: portaudio.Kind) -> None:
    for device in portaudio.each_once(portaudio.list_devices(kind)):
        line = _PLAIN + f"{device.number}: {device.name} ({device.host}, {device.rate} Hz)"
        output.say(line + Text(", par défaut", ", default") if device.default else line)


def _check_microphone(device: str | None) -> None:
    peak_db, has_signal = SILENCE_DB, False
    with closing(Microphone(device)) as microphone:
        output.note(Text(f"Parlez pendant {_LISTEN_S} secondes…", f"Speak for {_LISTEN_S} seconds…"))
        for chunk in microphone:
            peak_db = max(peak_db, microphone.level_db)
            has_signal = has_signal or (isinstance(chunk, Block) and bool(chunk.samples.any()))
            if chunk.end >= to_samples(_LISTEN_S):
                break
        trouble = microphone.trouble or (None if has_signal else MUTED)
    level = Text(f"{microphone.name} : crête à {peak_db:.0f} dB. ", f"{microphone.name}: peak at {peak_db:.0f} dB. ")
    advice = trouble.text if trouble else _level_advice(peak_db)
    output.say(_BAD + level + advice if advice else _FINE + level + Text("Le niveau est bon.", "The level is good."))


def _level_advice(peak_db: float) -> Text | None:
    if peak_db < _QUIET_DB:
        return Text(
            "Si vous avez parlé, c'est trop faible : approchez-vous, ou montez le volume d'entrée.",
            "If you spoke, that is too quiet: come closer, or raise the input volume.",
        )
    if peak_db > _CLIPPED_DB:
        return Text("Le son sature : baissez le volume d'entrée.", "The sound is clipped: lower the input volume.")
    return None


def _check_bell(device: str | None) -> None:
    with closing(Speaker(device)) as speaker:
        speaker.ring()
        speaker.wait()
        if speaker.trouble:
            output.say(_BAD + speaker.trouble.text)
            return
        output.say(
            _FINE
            + Text(
                f"{speaker.name} : la sonnette a retenti. Rien entendu ? Montez le son, ou essayez --speaker.",
                f"{speaker.name}: the bell was played. Heard nothing? Turn the volume up, or try --speaker.",
            )
        )


def _check_engines(engine: str | None, model: str | None, wanted: list[sources.Source], speech: str) -> None:
    """Tries what is on disk, then chooses as a game would. Raises if that leaves nothing to judge with."""
    on_disk = [source for source in wanted if source.path]
    first_copies: dict[str, sources.Source] = {}
    for source in on_disk:
        first_copies.setdefault(source.name, source)
    tried = {_try_afresh(source, sources.stands_alone(model), speech) for source in first_copies.values()}
    with terminal_report() as report:
        chosen = require(engine, model, report, speech) if engine or model else choose_asking(None, None, speech)
        result = result_of(chosen, report)
    if chosen not in tried:
        _say_result(chosen, result)
    if not (engine or model):
        for name in ENGINES:
            if name != chosen.engine and name not in (source.engine for source in on_disk):
                cure = f"referee models fetch {name}" + ("" if speech == USUAL_SPEECH else f" --speech {speech}")
                output.say(_PLAIN + Text(f"{name} : aucun modèle (« {cure} »)", f"{name}: no model (`{cure}`)"))
    output.say(Text("\nL'arbitre jugera avec ", "\nThe referee will judge with ") + f"{chosen.engine} {chosen.model}.")


def _try_afresh(source: sources.Source, alone: bool, speech: str) -> EngineSpec | None:
    try:
        with terminal_report() as report:
            spec = replace(prepare(source, report), speech=speech)
            spec = spec if alone else paired_if_ready(spec)
            result = run_trial(spec, report)
    except RefereeError as error:
        output.say(_BAD + error.text)
        return None
    _say_result(spec, result)
    return spec


def _say_result(spec: EngineSpec, result: TrialResult) -> None:
    title = f"{spec.engine} {spec.model}"
    output.say((_FINE if result.passed else _BAD) + Text(f"{title} : ", f"{title}: ") + result.outcome)
    if result.crash:
        return
    seconds = f"{result.answer_cpu_s:.2f}"
    speed = Text(f"{seconds.replace('.', ',')} s de processeur par réponse", f"{seconds} s of processor time an answer")
    if not result.keeps_up:
        speed += Text(", trop lent pour jouer en direct", ", too slow for a live game")
    output.say(_PLAIN + speed)
