"""Shows on standard error how a model is made ready: a bar on a terminal, one line a step anywhere else."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from referee.cli import output
from referee.core.text import Text
from referee.models.progress import Notice, Progress, Report

if TYPE_CHECKING:
    import rich.progress


@contextmanager
def terminal_report() -> Iterator[Report]:
    display = _Display()
    try:
        yield display.show
    finally:
        display.clear()


class _Display:
    def __init__(self) -> None:
        self._step: Text | None = None
        self._bar: rich.progress.Progress | None = None

    def show(self, news: Notice | Progress) -> None:
        if isinstance(news, Notice):
            self.clear()
            output.note(news.text)
            return
        if news.text != self._step:
            self.clear()
            self._step = news.text
            if sys.stderr.isatty():
                self._bar = _start_bar(news)
            else:
                output.note(news.text + "…")
        if self._bar:
            self._bar.update(self._bar.task_ids[0], completed=news.done, total=news.total or None)

    def clear(self) -> None:
        if self._bar:
            self._bar.stop()
        self._step = self._bar = None


def _start_bar(step: Progress) -> "rich.progress.Progress":
    from rich import console, progress  # most starts show no bar

    bar = progress.Progress(
        progress.TextColumn("{task.description}", markup=False),
        progress.BarColumn(),
        progress.TaskProgressColumn(),
        progress.TimeRemainingColumn(),
        console=console.Console(stderr=True),
        transient=True,
        redirect_stdout=False,
    )
    bar.add_task(output.said(step.text), total=step.total or None)
    bar.start()
    return bar
