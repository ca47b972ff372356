"""Audacity's label files, also as they come back from a spreadsheet or an editor."""

import csv
import difflib
import re
from collections.abc import Iterable
from pathlib import Path

from referee.core.clock import RATE, to_samples
from referee.core.errors import InputError
from referee.core.text import USUAL_SPEECH, Text
from referee.core.textfile import read_text
from referee.languages.normalise import fold
from referee.languages.packs import pack_named
from referee.tuning.labelled.takes import ANY_FAULT, NO_FAULT, UNSURE, Label

LIMIT_BYTES = 1_000_000
MAX_LABELS = 10_000
MAX_LINE = 1000
MAX_HOURS = 24

_SPELLINGS = {
    "repeat": ("repetition",),
    ANY_FAULT: ("fault", "faute"),
    "bell": ("sonnette", "cloche"),
    "knock": ("toc", "coup"),
    NO_FAULT: ("autre", "rien", "none", "overturned"),
    # The last four are faults that no threshold decides.
    UNSURE: ("doubtful", "incertain", "timeout", "refusal", "word", "nod"),
}
_KINDS = {spelling: kind for kind, others in _SPELLINGS.items() for spelling in (kind, *others)}
_SECONDS = re.compile(r"\+?(\d+[.,]?\d*|[.,]\d+)([eE][-+]?\d{1,2})?", re.ASCII)
_THOUSANDS = re.compile(r"\d{1,2}(?:([ \u00a0\u202f'])\d{3}(?:[.,]\d+)?|([.,])\d{3}(?!\2)[.,]\d+)")


def kind_named(name: str, speech: str = USUAL_SPEECH) -> str | None:
    """What a label or a folder stands for. In "overturned: oui" or "oui (Ana)", the first part decides."""
    first = re.split(r"[:(]", name, maxsplit=1)[0].strip(" \t\u00a0\u202f\u200b.!«»“”\"'").lower()
    if first == "?":
        return UNSURE
    said = (each.fault for each in pack_named(speech).lexicon.banned if first in each.words | each.slang)
    return _kinds(speech).get(fold(first)) or next(said, None)


def _kinds(speech: str) -> dict[str, str]:
    return {fault: fault for fault in pack_named(speech).faults} | _KINDS


def read_labels(path: Path, speech: str = USUAL_SPEECH) -> tuple[Label, ...]:
    return parse_labels(read_text(path, LIMIT_BYTES), path, speech)


def parse_labels(text: str, where: object, speech: str = USUAL_SPEECH) -> tuple[Label, ...]:
    labels: list[Label] = []
    heading: tuple[int, str] | None = None
    for number, line in enumerate(text.split("\n"), 1):
        if len(line) > MAX_LINE:
            raise _fault(where, number, line, Text("Cette ligne est trop longue.", "This line is too long."))
        cells = _cells(line)
        if not cells or cells[0].startswith("\\"):  # a backslash begins a label's range of frequencies
            continue
        is_a_row = any(map(_SECONDS.fullmatch, cells[:2])) or kind_named(cells[-1], speech)
        if not is_a_row and (not labels or cells[0].startswith("#")):  # a title, or a note
            heading = heading or (number, line)
            continue
        label = _label(cells, speech)
        if isinstance(label, Text):
            raise _fault(where, number, line, label)
        labels.append(label)
        if len(labels) > MAX_LABELS:
            raise InputError(
                f"{where} a plus de {MAX_LABELS} étiquettes. Coupez l'enregistrement en plusieurs.",
                f"{where} has more than {MAX_LABELS} labels. Split the recording.",
            )
    if heading and not labels:
        raise _fault(where, *heading, _SHAPE)
    return tuple(sorted(set(labels), key=lambda label: (label.start, label.end, label.kind)))


def format_labels(labels: Iterable[Label]) -> str:
    return "".join(f"{label.start / RATE:.6f}\t{label.end / RATE:.6f}\t{label.kind}\n" for label in labels)


_SHAPE = Text(
    "Il faut le début et la fin en secondes, puis l'étiquette, séparés par des tabulations.",
    "It takes the start and the end in seconds, then the label, with tabs between them.",
)


def _cells(line: str) -> list[str]:
    """A comma parts cells only where nothing else does, since it may be a decimal mark."""
    spaced = line.split(maxsplit=2)
    delimiter = next((mark for mark in "\t;|" if mark in line.strip()), None)
    if delimiter is None and len(spaced) > 1 and all(map(_SECONDS.fullmatch, spaced[:2])):
        return [cell.strip(",") for cell in spaced]
    cells = next(csv.reader([line.replace("\r", " ")], delimiter=delimiter or ",", skipinitialspace=True), [])
    return [_ungrouped(cell.strip()) for cell in cells if cell.strip()]


def _ungrouped(cell: str) -> str:
    """A spreadsheet's 1 234,5 or 1,234.5. In 1,234 the comma is the decimal mark, as Audacity writes it."""
    grouped = _THOUSANDS.fullmatch(cell)
    return cell.replace(grouped[1] or grouped[2], "", 1) if grouped else cell


def _label(cells: list[str], speech: str) -> Label | Text:
    """Or what is wrong with it."""
    if len(cells) < 3 or not all(map(_SECONDS.fullmatch, cells[:2])) or _SECONDS.fullmatch(cells[2]):
        return _SHAPE
    start, end = (float(cell.replace(",", ".")) for cell in cells[:2])
    if end < start:
        return Text("La fin est avant le début.", "The end is before the start.")
    if end > MAX_HOURS * 3600:
        return Text(
            f"Les temps sont en secondes, et ne dépassent pas {MAX_HOURS} heures.",
            f"Times are in seconds, and go up to {MAX_HOURS} hours.",
        )
    if kind := kind_named(cells[2], speech):
        return Label(kind, to_samples(start), to_samples(end))
    allowed = ", ".join([*pack_named(speech).faults, *_SPELLINGS])
    closest = difflib.get_close_matches(fold(cells[2][:40].lower()), _kinds(speech), n=1)
    hint = Text(f" Vouliez-vous dire « {closest[0]} » ?", f" Did you mean “{closest[0]}”?") if closest else ""
    return Text("Étiquette inconnue.", "Unknown label.") + hint + Text(" Possibles : ", " Allowed: ") + f"{allowed}."


def _fault(where: object, number: int, line: str, reason: Text) -> InputError:
    shown = " ".join(line.split())[:60]
    return InputError(
        f"{where}, ligne {number} (« {shown} ») : {reason.fr}", f"{where}, line {number} (“{shown}”): {reason.en}"
    )
