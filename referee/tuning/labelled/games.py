"""A recorded game as labelled audio: what the table let stand, overturned or added, and what was reviewed since."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path

from referee.core.clock import Samples, to_samples
from referee.core.disk import replace_private
from referee.core.events import Spoken
from referee.core.game import Moment
from referee.games.yesno.card_umpire import scene_of
from referee.games.yesno.lone_card import Findings
from referee.games.yesno.rules.state import Reading, State
from referee.journal.audio import DiskAudio
from referee.journal.privacy import AFTER, margin_start
from referee.journal.reader import read_header
from referee.journal.stored import StoredGame, load_game
from referee.tuning.labelled.labels import format_labels, read_labels
from referee.tuning.labelled.takes import FAULTS, NO_FAULT, SOUNDS, UNSURE, Label, Take

REVIEWED = "labels.txt"  # in the game's folder, on the game's clock

_SHORTEST_READING = to_samples(0.5)
_SLOW_HAND = to_samples(1.0)


def takes_of_game(folder: Path) -> list[Take]:
    """One for each stretch of reading or, in KNOCK, for each round."""
    stored = load_game(folder)
    reviewed = reviewed_labels(folder)
    ruled = [label for label in map(_label, stored.game.moments(stored.state)) if not _is_among(label, reviewed)]
    whole = Take(stored.id, stored.id, partial(_audio, stored.audio), (*ruled, *reviewed), game=folder)
    if isinstance(stored.state, Findings) and stored.state.judged:
        takes = [replace(whole, scene=stored.state.judged.scene, end=stored.length)]
    else:
        takes = list((_readings if isinstance(stored.state, State) else _rounds)(stored, whole))
    return [take for take in takes if next(take.audio(take.start, take.start + 1), None) is not None]


def reviewed_labels(folder: Path) -> tuple[Label, ...]:
    return read_labels(folder / REVIEWED, read_header(folder).speech) if (folder / REVIEWED).is_file() else ()


def add_reviewed_label(folder: Path, label: Label) -> None:
    """It outranks the table's ruling when tuning, and moves no pawn."""
    kept = [each for each in reviewed_labels(folder) if not _is_among(each, (label,))]
    replace_private(folder / REVIEWED, format_labels([*kept, label]).encode())


def _is_among(label: Label, others: tuple[Label, ...]) -> bool:
    return any(other.touches(label.start, label.end) for other in others)


def _label(moment: Moment) -> Label:
    call = moment.call
    if moment.status == "overturned":
        return Label(NO_FAULT, call.start, call.end)
    if moment.status in ("doubtful", "unpunished") or call.fault not in (*FAULTS, *SOUNDS):
        return Label(UNSURE, call.start, call.end)
    by_hand = moment.status == "added" or (
        call.fault in FAULTS and not call.heard
    )  # a key is pressed some time after the word
    return Label(call.fault, max(0, call.start - _SLOW_HAND * by_hand), call.end)


def _readings(stored: StoredGame, whole: Take) -> Iterator[Take]:
    """The argument that follows a ring is full of "non", so a take stops at each ruling."""
    state: State = stored.state
    spans = list(_apart([span for span in _spans(stored) if state.reading(span[0].opened.id) is not None]))
    spoken = (entry.event for entry in stored.entries if isinstance(entry.event, Spoken))
    others = [(word.start, word.end) for each in spoken if each.voice != "answerer" for word in each.words]
    owners = {label: _owner(label, spans) for label in whole.labels}
    for index, (card, start, end) in enumerate(spans):
        yield replace(
            _part(whole, card.title, start, end),
            labels=tuple(label for label, owner in owners.items() if owner == index),
            scene=scene_of(card, state.setup),
            question=card.question,
            voices=state.voices_of(card.opened),
            other_voices=tuple(word for word in others if word[1] > start and word[0] < end),
        )


def _rounds(stored: StoredGame, whole: Take) -> Iterator[Take]:
    knocks = [label for label in whole.labels if label.kind == "knock"]
    for chapter in stored.game.chapters(stored.state):
        start, end = chapter.start, stored.length if chapter.end is None else chapter.end
        labels = tuple(label for label in knocks if start <= label.end < end)
        yield replace(_part(whole, chapter.title, start, end), labels=labels, scene=None, sounds=("knock",))


def _part(whole: Take, title: str, start: int, end: int) -> Take:
    name = f"{whole.name} {title}".strip()
    return replace(whole, name=name, start=margin_start(start), end=end + AFTER, judged=(start, end))


def _owner(label: Label, spans: list[tuple[Reading, int, int]]) -> int | None:
    """The reading that has most of it."""
    shares = {at: min(end, label.end) - max(start, label.start) for at, (_, start, end) in enumerate(spans)}
    return max((at for at, share in shares.items() if share >= 0), key=shares.__getitem__, default=None)


def _apart(spans: list[tuple[Reading, int, int]]) -> Iterator[tuple[Reading, int, int]]:
    """A card that the table left is closed only some way into the next, whose words are not its own."""
    for index, (card, start, end) in enumerate(spans, 1):
        end = min(end, spans[index][1]) if index < len(spans) else end
        if end - start >= _SHORTEST_READING:
            yield card, start, end


def _spans(stored: StoredGame) -> Iterator[tuple[Reading, int, int]]:
    """Each card as it stood when its reading began or resumed, with the start and the end of that reading."""
    seen: set[int] = set()
    running: tuple[Reading, int] | None = None
    for step in stored.steps:
        card = step.state.board.card if step.state.phase == "reading" else None
        if running and (card is None or card.opened.id != running[0].opened.id):
            yield *running, step.at
            running = None
        if card and not running:
            running = card, step.at if card.opened.id in seen else card.opened.at
            seen.add(card.opened.id)
    if running:
        yield *running, stored.length


def _audio(audio: DiskAudio, start: int, end: int) -> Iterator[Samples]:
    for at, samples in audio.pieces(start, end):
        if at != start:
            return
        start += len(samples)
        yield samples
