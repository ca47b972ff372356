"""PortAudio: loading it, finding a device by name or number, and starting it afresh when the devices have changed."""

import contextlib
import ctypes
import sys
import threading
import weakref
from dataclasses import dataclass, replace
from functools import cache
from typing import Any, Literal, Protocol, TypeAlias

from referee.core.errors import InputError, RefereeError
from referee.core.text import Text

Kind: TypeAlias = Literal["input", "output"]

_CALLBACK_ONLY = ("Windows DirectSound", "Windows WDM-KS")
_LISTS_EACH_ONCE = "Windows WASAPI"  # under its whole name, and with no stand-in for the default device
_MME_NAME_LENGTH = 31

lock = threading.RLock()  # PortAudio must not be opened, closed or restarted from two threads at once


class StreamOwner(Protocol):
    def release_stream(self) -> None: ...

    def restore_stream(self) -> None: ...


stream_owners: "weakref.WeakSet[StreamOwner]" = weakref.WeakSet()


@dataclass(frozen=True, slots=True)
class Device:
    number: int
    name: str
    host: str  # Windows lists each device once for each of its audio systems
    channels: int
    rate: int
    default: bool


def portaudio() -> Any:
    """The sounddevice module. Importing it probes every device, so only what needs a device does."""
    try:
        import sounddevice
    except OSError:
        raise RefereeError(
            "Le micro et le haut-parleur ont besoin de PortAudio. Installez le paquet libportaudio2 "
            "(Debian, Ubuntu : sudo apt install libportaudio2) ou portaudio (Fedora, Arch).",
            "The microphone and the speaker need PortAudio. Install the package libportaudio2 "
            "(Debian, Ubuntu: sudo apt install libportaudio2) or portaudio (Fedora, Arch).",
        ) from None
    except Exception as error:  # PortAudioError, which cannot be named while the import fails
        raise RefereeError(
            f"Le système audio ne démarre pas ({error}). Relancez le serveur de son, ou l'ordinateur.",
            f"The audio system does not start ({error}). Restart the sound server, or the computer.",
            on_page=Text(
                "Le son ne démarre pas. Redémarrez l'ordinateur.", "The sound does not start. Restart the computer."
            ),
        ) from None
    _quieten_alsa()
    return sounddevice


@cache
def _quieten_alsa() -> object:
    """ALSA writes each hiccup over whatever the terminal shows. The cache keeps the empty handler alive."""
    handler = ctypes.CFUNCTYPE(None)(lambda: None)
    if sys.platform == "linux":
        with contextlib.suppress(OSError):
            ctypes.CDLL("libasound.so.2").snd_lib_error_set_handler(handler)
    return handler


def list_devices(kind: Kind) -> list[Device]:
    """The microphones or the speakers, as they were when PortAudio last started."""
    with lock:
        sounddevice = portaudio()
        if not sounddevice._initialized:  # a restart failed, and every query would raise
            return []
        default = sounddevice.default.device[kind]
        devices = [
            Device(
                number=found["index"],
                name=found["name"],
                host=sounddevice.query_hostapis(found["hostapi"])["name"],
                channels=found[f"max_{kind}_channels"],
                rate=round(found["default_samplerate"]),
                default=found["index"] == default,
            )
            for found in sounddevice.query_devices()
            if found[f"max_{kind}_channels"] > 0
        ]
    return [_with_whole_name(device, devices) for device in devices]


def _with_whole_name(device: Device, devices: list[Device]) -> Device:
    whole = {each.name for each in devices if each.host == _LISTS_EACH_ONCE and goes_by(each.name, device.name)}
    return replace(device, name=whole.pop()) if len(whole) == 1 else device


def goes_by(name: str, other: str | None) -> bool:
    """Whether `other` is this name, whole or as MME, one of Windows' audio systems, cuts it."""
    return other in (name, name[:_MME_NAME_LENGTH])


def each_once(devices: list[Device]) -> list[Device]:
    """What to offer a player. On Windows, that is each real device under the first audio system that names it."""
    real = {device.name for device in devices if device.host == _LISTS_EACH_ONCE}
    if not real:
        return devices
    first: dict[str, Device] = {}
    for device in devices:
        if device.name in real:
            first.setdefault(device.name, device)
    return list(first.values())


def find_device(kind: Kind, wanted: str | None) -> Device:
    """The device with this number, this name or this part of a name; the system's default for None."""
    return pick_device(kind, wanted, list_devices(kind))


def pick_device(kind: Kind, wanted: str | None, devices: list[Device]) -> Device:
    fr, en = ("micro", "microphone") if kind == "input" else ("haut-parleur", "speaker")
    if not devices:
        raise RefereeError(
            f"Aucun {fr} n'a été trouvé. Branchez-en un, ou activez-le dans les réglages du son.",
            f"No {en} was found. Plug one in, or switch it on in the sound settings.",
        )
    default = next((device for device in devices if device.default), devices[0])
    if not (name := (wanted or "").strip().casefold()):
        return default

    if name.isdecimal():
        matches = [device for device in devices if str(device.number) == name]
    else:
        matches = [device for device in devices if device.name.casefold() == name]
        matches = matches or [device for device in devices if name in device.name.casefold()]
    matches = [device for device in matches if device.host == default.host] or matches
    if len({device.name for device in matches}) == 1:
        return matches[0]

    choices = ", ".join(f"{device.number} ({device.name})" for device in matches or each_once(devices))
    if matches:
        raise InputError(
            f"« {wanted} » désigne plus d'un {fr}. Donnez son numéro : {choices}.",
            f'"{wanted}" names more than one {en}. Give its number: {choices}.',
        )
    raise InputError(
        f"Aucun {fr} ne répond à « {wanted} ». Choisissez parmi : {choices}.",
        f'No {en} goes by "{wanted}". Choose from: {choices}.',
    )


def writable(speaker: Device) -> Device:
    """The same speaker under an audio system that PortAudio can write to, or else the default one."""
    if speaker.host not in _CALLBACK_ONLY:
        return speaker
    others = [device for device in list_devices("output") if device.host not in _CALLBACK_ONLY]
    twins = [device for device in others if speaker.name.startswith(device.name)]  # MME cuts names short
    return pick_device("output", None, twins or others)


def open_stream(kind: Kind, device: Device, **settings: Any) -> Any:
    """A stream of floats at the device's own rate, not yet started.

    It deals in plain bytes: sounddevice's arrays cost more than all else that a callback does.
    """
    sounddevice = portaudio()
    stream_type = sounddevice.RawInputStream if kind == "input" else sounddevice.RawOutputStream
    # A sound server offers dozens of channels that it does not have; some hardware takes all of its own or none.
    for channels in dict.fromkeys((min(device.channels, 2), device.channels, 1)):
        try:
            return stream_type(
                device=device.number, samplerate=device.rate, channels=channels, dtype="float32", **settings
            )
        except sounddevice.PortAudioError as error:
            refusal = error
    raise _refused(device, refusal)


def start_stream(stream: Any, device: Device) -> None:
    try:
        stream.start()
    except portaudio().PortAudioError as error:
        stream.close()
        raise _refused(device, error) from None


def restart_portaudio() -> None:
    """See the devices that were plugged in since PortAudio started. It closes every stream, so owners are told."""
    with lock:
        sounddevice = portaudio()
        owners = list(stream_owners)
        for owner in owners:
            owner.release_stream()
        with contextlib.suppress(sounddevice.PortAudioError):  # no sound server: no device until the next try
            if sounddevice._initialized:
                sounddevice._terminate()
            sounddevice._initialize()
        for owner in owners:
            owner.restore_stream()


def _refused(device: Device, error: Exception) -> RefereeError:
    return RefereeError(
        f"« {device.name} » ne s'ouvre pas ({error}). Fermez le programme qui l'occupe, ou choisissez-en un autre.",
        f'"{device.name}" does not open ({error}). Close the program that holds it, or choose another.',
        on_page=Text(
            f"« {device.name} » ne s'ouvre pas. Fermez le programme qui l'occupe, ou changez-en dans « Son ».",
            f"“{device.name}” does not open. Close the program that holds it, or choose another in “Sound”.",
        ),
    )
