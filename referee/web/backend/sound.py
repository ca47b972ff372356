"""The choice of microphone and speaker, and of whether spoken orders are obeyed."""

import asyncio

from referee.audio.devices.portaudio import Kind, each_once, goes_by, list_devices, restart_portaudio
from referee.core.errors import RefereeError
from referee.core.game import Json
from referee.session.table import Table
from referee.web.backend.preferences import Preferences
from referee.web.launch import Launch

_PREFERENCE_NAMES: dict[Kind, str] = {"input": "microphone", "output": "speaker"}


class SoundChoice:
    def __init__(self, launch: Launch, preferences: Preferences) -> None:
        self.chosen: dict[Kind, str | None] = {"input": launch.device, "output": launch.speaker}
        self.orders = preferences.text("orders") != "off" if launch.orders is None else launch.orders
        self._file = launch.input.name if launch.input else None
        self._preferences = preferences
        self._names: dict[Kind, list[str]] = {"input": [], "output": []}

    async def recall(self) -> None:
        """Take up the devices of last time, if they are still plugged in."""
        await self.look(afresh=False)
        for kind, name in _PREFERENCE_NAMES.items():
            if self.chosen[kind] is None:
                kept = self._preferences.text(name)
                self.chosen[kind] = next((each for each in self._names[kind] if goes_by(each, kept)), None)

    async def look(self, afresh: bool) -> None:
        """`afresh` finds what was plugged in since the start, and costs the microphone a moment of deafness."""
        self._names = await asyncio.to_thread(_device_names, afresh)

    async def use(self, table: Table, kind: Kind, device: str | None) -> None:
        await asyncio.wrap_future((table.use_microphone if kind == "input" else table.use_speaker)(device))
        self.chosen[kind] = device
        self._preferences.keep(_PREFERENCE_NAMES[kind], device)

    async def take_orders(self, table: Table, on: bool) -> None:
        await asyncio.wrap_future(table.take_orders(on))
        self.orders = on
        self._preferences.keep("orders", "on" if on else "off")

    def as_json(self) -> Json:
        return {
            "file": self._file,
            "microphones": self._names["input"],
            "speakers": self._names["output"],
            "microphone": self.chosen["input"],
            "speaker": self.chosen["output"],
        }


def _device_names(afresh: bool) -> dict[Kind, list[str]]:
    try:
        if afresh:
            restart_portaudio()
        offered = {kind: each_once(list_devices(kind)) for kind in _PREFERENCE_NAMES}
        return {kind: list(dict.fromkeys(device.name for device in offered[kind])) for kind in offered}
    except RefereeError:  # the table's status says why there is no sound
        return {kind: [] for kind in _PREFERENCE_NAMES}
