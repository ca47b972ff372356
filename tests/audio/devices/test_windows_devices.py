"""Devices as PortAudio lists them on Windows: once for each audio system, and not always under the same name."""

import asyncio
from types import SimpleNamespace

import pytest

from referee.audio.devices import portaudio
from referee.core.errors import InputError
from referee.web.backend.preferences import Preferences
from referee.web.backend.sound import SoundChoice
from referee.web.launch import Launch

BUILT_IN, USB = "Réseau de microphones (Realtek(R) Audio)", "Microphone (Yeti)"
FRONT, REAR = (f"Microphone (Interface de studio, {side})" for side in ("avant", "arrière"))


@pytest.fixture
def plug(monkeypatch):
    def plug(*names):
        hosts = {
            "MME": ["Mappeur de sons Microsoft - Input", *(name[:31] for name in names)],
            "Windows DirectSound": ["Pilote de capture audio principal", *names],
            "Windows WASAPI": names[::-1],
            "Windows WDM-KS": ["Mixage stéréo (Realtek HD Audio Stereo input)", "Microphone (Realtek HD Audio Mic)"],
        }
        listed = [(host, name) for host in hosts for name in hosts[host]]
        usual = {"max_input_channels": 2, "max_output_channels": 0, "default_samplerate": 44100.0}
        sounddevice = SimpleNamespace(
            _initialized=True,
            default=SimpleNamespace(device={"input": 1, "output": -1}),
            query_hostapis=lambda host: {"name": host},
            query_devices=lambda: [
                usual | {"index": index, "name": name, "hostapi": host} for index, (host, name) in enumerate(listed)
            ],
        )
        monkeypatch.setattr(portaudio, "portaudio", lambda: sounddevice)

    return plug


def on_the_page(kept=None):
    preferences = Preferences()
    preferences.keep("microphone", kept)
    choice = SoundChoice(Launch(), preferences)
    asyncio.run(choice.recall())
    return choice.as_json()


def test_each_microphone_is_offered_once_under_its_whole_name_and_opens_as_the_default_one_does(plug):
    plug(BUILT_IN, USB)
    assert on_the_page()["microphones"] == [BUILT_IN, USB]
    assert [portaudio.find_device("input", name).number for name in (BUILT_IN, USB, "realtek(r) audio")] == [1, 2, 1]
    with pytest.raises(InputError, match=r"Choose from: 1 \(Réseau[^,]*Audio\)\), 2 \(Microphone \(Yeti\)\)\."):
        portaudio.find_device("input", "piano")


def test_two_microphones_whose_cut_names_are_alike_can_both_be_chosen(plug):
    plug(FRONT, REAR)
    assert on_the_page()["microphones"] == [FRONT, REAR]
    assert [portaudio.find_device("input", name).name for name in (FRONT, REAR)] == [FRONT, REAR]


@pytest.mark.parametrize(("kept", "chosen"), [(BUILT_IN, BUILT_IN), (BUILT_IN[:31], BUILT_IN), ("Microphone", None)])
def test_a_microphone_that_was_kept_under_its_cut_name_is_found_again(plug, kept, chosen):
    plug(USB, BUILT_IN)
    assert on_the_page(kept)["microphone"] == chosen


def test_elsewhere_every_device_is_offered():
    twins = [portaudio.Device(number, "Micro USB", "Core Audio", 1, 48000, default=False) for number in (0, 1)]
    assert portaudio.each_once(twins) == twins
