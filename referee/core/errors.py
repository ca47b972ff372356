"""Errors meant for people: each names its cause and its cure, and is shown with no traceback."""

from collections.abc import Iterator
from contextlib import contextmanager

from referee.core.text import TerminalText, Text


class RefereeError(Exception):
    """Something failed that is not the user's input: a device, a download, a disk."""

    exit_code = 1
    field: str | None = None  # the control of a form beside which the page shows it

    def __init__(self, fr: str, en: str, *, on_page: Text | None = None) -> None:
        super().__init__(fr, en)  # both in args, so that the error crosses a process boundary whole
        self.text = TerminalText(fr, en, on_page) if on_page else Text(fr, en)

    def __str__(self) -> str:
        return self.text.en


class InputError(RefereeError):
    """A file, a flag, a setting or an action that the user can put right."""

    exit_code = 2


@contextmanager
def about(field: str) -> Iterator[None]:
    """Whatever is refused in the block is the fault of this field."""
    try:
        yield
    except InputError as error:
        error.field = field
        raise
