"""Those who watch a table. They hear of the game at once, and of the meters a few times a second."""

import logging
import time
from collections.abc import Callable
from dataclasses import replace
from typing import TypeAlias

from referee.core.text import Text
from referee.session.snapshot import Snapshot

Observer: TypeAlias = Callable[[Snapshot], None]

_METERS_EVERY_S = 0.1
_NOTICE_FOR_S = 20.0
_MAX_NOTICES = 5


class Observers:
    def __init__(self) -> None:
        self.snapshot = Snapshot()
        self._observers: list[Observer] = []
        self._told = self.snapshot
        self._told_s = 0.0
        self._notices: dict[Text, float] = {}  # each with the time at which it goes

    @property
    def notices(self) -> tuple[Text, ...]:
        now_s = time.monotonic()
        self._notices = {text: until_s for text, until_s in self._notices.items() if until_s > now_s}
        return tuple(self._notices)[-_MAX_NOTICES:]

    def notify(self, *notices: Text | None) -> None:
        """A notice that is given again and again stays up."""
        self._notices.update((text, time.monotonic() + _NOTICE_FOR_S) for text in notices if text)

    def add(self, observer: Observer) -> None:
        self._observers.append(observer)
        observer(self.snapshot)

    def remove(self, observer: Observer) -> None:
        if observer in self._observers:
            self._observers.remove(observer)

    def show(self, snapshot: Snapshot) -> None:
        self.snapshot, told = snapshot, self._told
        meters = snapshot.status
        same_status = replace(told.status, level=meters.level, lag_s=meters.lag_s, position=meters.position) == meters
        if snapshot.state is told.state and same_status and time.monotonic() < self._told_s + _METERS_EVERY_S:
            return
        self._told, self._told_s = snapshot, time.monotonic()
        for observer in list(self._observers):
            try:
                observer(snapshot)
            except Exception:
                logging.getLogger(__name__).exception("an observer failed, and is dropped")
                self.remove(observer)
