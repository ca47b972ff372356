import numpy as np
import pytest

from referee.audio.devices import portaudio
from referee.audio.devices.microphone import Microphone
from referee.audio.devices.portaudio import Device, pick_device
from referee.audio.devices.speaker import Speaker
from referee.core.errors import InputError, RefereeError

AS_ON_WINDOWS = [
    Device(0, "Casque (Bluetooth)", "WASAPI", 1, 8000, default=False),
    Device(1, "Micro USB", "WASAPI", 2, 48000, default=False),
    Device(2, "Micro", "MME", 2, 44100, default=True),
    Device(3, "Micro USB", "MME", 2, 44100, default=False),
    Device(4, "Webcam USB", "MME", 1, 32000, default=False),
]


@pytest.mark.parametrize(
    ("wanted", "number"), [(None, 2), ("", 2), ("1", 1), ("micro", 2), ("MICRO usb", 3), ("webcam", 4), ("casque", 0)]
)
def test_a_device_by_number_name_or_part_of_a_name(wanted, number):
    assert pick_device("input", wanted, AS_ON_WINDOWS).number == number


@pytest.mark.parametrize(
    ("wanted", "message"),
    [("usb", r"number: 3 \(Micro USB\), 4 \(Webcam USB\)"), ("9", r"Choose from: 0 \("), ("piano", "No microphone")],
)
def test_a_wrong_name_lists_the_choices(wanted, message):
    with pytest.raises(InputError, match=message):
        pick_device("input", wanted, AS_ON_WINDOWS)


@pytest.mark.parametrize(("chosen", "number"), [(1, 1), (2, 1), (3, 0), (4, 4)])
def test_a_speaker_that_cannot_be_written_to_gives_way_to_its_twin(monkeypatch, chosen, number):
    speakers = [
        Device(0, "Haut-parleurs", "MME", 2, 44100, default=True),
        Device(1, "Enceinte du sal", "MME", 2, 44100, default=False),
        Device(2, "Enceinte du salon", "Windows DirectSound", 2, 44100, default=False),
        Device(3, "Sortie 1", "Windows WDM-KS", 2, 44100, default=False),
        Device(4, "Enceinte du salon", "Windows WASAPI", 2, 48000, default=False),
    ]
    monkeypatch.setattr(portaudio, "list_devices", lambda kind: speakers)
    assert portaudio.writable(speakers[chosen]).number == number


@pytest.fixture
def no_devices(monkeypatch):
    monkeypatch.setattr(portaudio, "list_devices", lambda kind: [])


@pytest.mark.parametrize(("lack", "cure"), [("no_portaudio", "libportaudio2"), ("no_devices", "Plug one in")])
def test_a_microphone_is_required_but_a_speaker_is_not(request, lack, cure):
    request.getfixturevalue(lack)
    with pytest.raises(RefereeError, match=cure):
        Microphone()

    speaker = Speaker()
    speaker.ring()
    speaker.play(np.ones(100, np.int16))
    speaker.wait()
    assert not speaker.playing
    assert cure in speaker.trouble.text.en
    speaker.close()
