"""The text of a deck, as people really type it, turned into cards that remember their line numbers."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cache
from itertools import islice, pairwise
from typing import TypeAlias

from referee.core.text import TerminalText, Text
from referee.games.yesno.decks.levels import find_level
from referee.languages.normalise import fold
from referee.languages.packs import all_packs

FORMAT = 1
MAX_BYTES = 1_000_000
MAX_LINES = 60_000
MAX_CARDS = 1000
MAX_QUESTIONS = 50
MAX_QUESTION_CHARS = 300
MAX_TITLE_CHARS = 100
FEW_QUESTIONS = 3  # fewer than this is hardly a card

_INVISIBLE = re.compile("[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff]")
_APOSTROPHES = re.compile("[’‘ʼ´`]")
_FORMAT = re.compile(r"format ?[:=] ?([^?]*)", re.IGNORECASE)
_TITLE = re.compile(r"#(.*)|(?:titre|title) ?: ?(.*)|((?:carte|card) (?:n° ?)?\d+\b[^?]*)", re.IGNORECASE)
_RULE = re.compile(r"[-–—=_*~+. ]{3,}")
# "3 ou 4 ?" and "1.5 litre ?" begin with a number that is part of the question.
_BULLET = re.compile(
    r"^(?:[-–—*+>](?!\d) ?|[•‣⁃·→⇒⇨■-◿★☆☐-☒✓✔❏-❒❖➔-➾\uf020-\uf0ff]\ufe0f? ?|o (?=[A-ZÀ-Ý])"
    r"|\(?[Qq]?\d{1,3}(?: ?[-–](?! ?\d)| ?[.)/:](?!\d)|°\)?) ?|[a-z]\) )+"
)
# Word's lists, as they are pasted: some of its bullets are letters of a font of symbols.
_MARK_AND_TAB = re.compile(
    r"^\s*(?:\d{1,3}|(?:\d{1,3}\.){1,3}\d{0,3}|[oO§Øüvq]|(?:[A-Za-z]|[ivx]{2,4}|[IVX]{2,4})[.)])\t"
)
_EMPHASIS = re.compile(r"(?<![\w*])(\*{1,3})(?![\s*])([^*]{1,300})(?<!\s)\1(?![\w*])")  # Markdown's
_SENTENCE_END = r"[?!.…][ \"»”)]*$"
_LANGUAGE = re.compile(r"(?:language|langue) ?[:=] ?([^\W\d_]+)(?:[-_][a-z]{2})?\.?", re.IGNORECASE)
_HEAD_LINES = 5  # where a deck may say its language


@dataclass(frozen=True, slots=True)
class Problem:
    """An error stops a deck from being played; a warning does not."""

    line: int
    text: Text
    is_error: bool


@dataclass(frozen=True, slots=True)
class Line:
    number: int
    text: str


@dataclass(slots=True)
class Draft:
    """A card as it stands in its file."""

    title: Line | None
    questions: list[Line] = field(default_factory=list)

    @property
    def line(self) -> int:
        return (self.title or self.questions[0]).number


def error(line: int, fr: str, en: str) -> Problem:
    return Problem(line, Text(fr, en), is_error=True)


def warning(line: int, fr: str, en: str) -> Problem:
    return Problem(line, Text(fr, en), is_error=False)


def lone_title(line: int) -> Problem:
    return warning(line, "ce titre n'a aucune question : il est ignoré.", "this title has no question: it is ignored.")


TOO_MANY_LINES = error(
    MAX_LINES + 1, f"plus de {MAX_LINES} lignes. Divisez le fichier.", f"more than {MAX_LINES} lines. Split the file."
)

Parsed: TypeAlias = tuple[list[Draft], list[Problem]]


def parse(text: str, *, one_card: bool = False) -> Parsed:
    """Cards and problems, both in file order. With `one_card`, blank lines divide nothing."""
    rows = text.rstrip().split("\n", MAX_LINES)
    if len(rows) > MAX_LINES:
        return [], [TOO_MANY_LINES]
    if level := find_level(rows):
        rows[level[0]] = ""
    lines = [Line(number, tidied) for number, row in enumerate(rows, 1) if (tidied := tidy(row))]
    return within_limits(*find_cards(lines, one_card=one_card))


def within_limits(drafts: list[Draft], problems: list[Problem]) -> Parsed:
    if drafts or not any(problem.is_error for problem in problems):  # or "no question" would hide the cause
        problems = [*problems, *_past_limits(drafts)]
    return drafts, sorted(problems, key=lambda problem: problem.line)


def find_cards(lines: list[Line], *, one_card: bool = False) -> Parsed:
    """`lines` are tidy and not blank. A gap in their numbers is a blank line."""
    for line in lines:
        if (declared := _FORMAT.fullmatch(line.text)) and declared[1] != str(FORMAT):
            return [], [_unknown_format(line.number, declared[1])]

    marks = {line for line in lines[:_HEAD_LINES] if _language_in(line.text)}
    sections = _sections([line for line in lines if line not in marks and not _FORMAT.fullmatch(line.text)])
    spacing = _usual_spacing(sections)
    drafts: list[Draft] = []
    problems: list[Problem] = []
    for section in sections:
        if section.questions:
            drafts += [section] if one_card else _divide(section, spacing)
        elif section.title and section.title.text:
            problems.append(lone_title(section.line))
    if len(drafts) > 1 and _is_heading(drafts[0]) and not _is_heading(drafts[1]):
        fr, en = "cet en-tête ne pose aucune question : il est ignoré.", "this heading asks nothing: it is ignored."
        problems.append(warning(drafts.pop(0).line, fr, en))
    return [_with_bare_title(draft) for draft in drafts], problems


def tidy(row: str) -> str:
    row = _MARK_AND_TAB.sub("", _INVISIBLE.sub("", row))
    return " ".join(_APOSTROPHES.sub("'", row).split())


def without_bullet(text: str) -> str:
    """Empty if there is nothing to say in it."""
    text = _BULLET.sub("", _EMPHASIS.sub(r"\2", text))
    return text if any(map(str.isalnum, text)) else ""


def is_spoken(text: str) -> bool:
    """Whether it is said to someone, as a question is even without its mark."""
    return bool(_spoken().search(text))


@cache
def _spoken() -> re.Pattern[str]:
    return re.compile("|".join([_SENTENCE_END, *(pack.about.addressing for pack in all_packs())]), re.IGNORECASE)


def declared_language(rows: Iterable[str]) -> str | None:
    """The code that one of the first lines gives: "language: en", or "Langue : anglais"."""
    head = islice(filter(None, map(tidy, rows)), _HEAD_LINES)
    return next(filter(None, map(_language_in, head)), None)


def _language_in(text: str) -> str | None:
    if not (found := _LANGUAGE.fullmatch(text)):
        return None
    named = fold(found[1])
    codes = (pack.code for pack in all_packs() if named in (fold(pack.about.name.fr), fold(pack.about.name.en)))
    return next(codes, named if len(named) <= 3 else None)


def declares_format(row: str) -> bool:
    return bool(re.fullmatch(r"format ?[:=] ?\d+", tidy(row), re.IGNORECASE))


def _unknown_format(line: int, declared: str) -> Problem:
    if re.fullmatch(r"[0-9]{1,6}", declared) and int(declared) > FORMAT:
        return error(
            line,
            f"le format {declared} est trop récent : ce programme lit le format {FORMAT}. Mettez referee à jour.",
            f"format {declared} is newer than this program, which reads format {FORMAT}. Update referee.",
        )
    return error(line, f"format inconnu. Écrivez « format: {FORMAT} ».", f'unknown format. Write "format: {FORMAT}".')


def _sections(lines: list[Line]) -> list[Draft]:
    """Cut at titles and at ruled lines; a section may still hold several cards."""
    sections = [Draft(None)]
    for line in lines:
        if title := _TITLE.fullmatch(line.text):
            sections.append(Draft(Line(line.number, (title[1] or title[2] or title[3] or "").strip("# "))))
        elif _RULE.fullmatch(line.text):
            above = sections[-1].questions
            if above and above[-1].number == line.number - 1 and could_be_title(above[-1]):
                sections.append(Draft(above.pop()))  # the rule underlines a title
            elif above:
                sections.append(Draft(None))
        elif question := without_bullet(line.text):
            sections[-1].questions.append(Line(line.number, question))
    return sections


def _usual_spacing(sections: list[Draft]) -> int:
    """1 in most files, 2 where the writer leaves a blank line after every question."""
    steps = Counter(b.number - a.number for section in sections for a, b in pairwise(section.questions))
    return min(steps, key=lambda step: (-steps[step], step), default=1)


def _divide(section: Draft, spacing: int) -> list[Draft]:
    blocks = [[section.questions[0]]]
    for before, line in pairwise(section.questions):
        if line.number - before.number > spacing:
            blocks.append([])
        blocks[-1].append(line)
    drafts = [Draft(section.title, blocks[0])]
    for block in blocks[1:]:
        last = drafts[-1].questions
        stray_blank = section.title is not None and min(len(last), len(block)) < FEW_QUESTIONS
        if stray_blank or (len(last) == 1 and could_be_title(last[0])):
            last += block
        else:
            drafts.append(Draft(None, block))
    return drafts


def could_be_title(line: Line) -> bool:
    return len(line.text) <= MAX_TITLE_CHARS and not is_spoken(line.text)


def _is_heading(draft: Draft) -> bool:
    return len(draft.questions) <= FEW_QUESTIONS and all(map(could_be_title, draft.questions))


def _with_bare_title(draft: Draft) -> Draft:
    """A first line that asks nothing, above lines that do, is a title typed without its #."""
    first, *rest = draft.questions
    if draft.title is None and could_be_title(first) and 2 * sum("?" in line.text for line in rest) > len(rest):
        return Draft(Line(first.number, first.text.strip("*_: ")), rest)
    return draft


def _past_limits(drafts: list[Draft]) -> Iterator[Problem]:
    if not drafts:
        yield error(1, "aucune question. Écrivez une question par ligne.", "no question. Write one question a line.")
    if len(drafts) > MAX_CARDS:
        yield error(
            drafts[MAX_CARDS].line,
            f"plus de {MAX_CARDS} cartes. Divisez le paquet.",
            f"more than {MAX_CARDS} cards. Split the deck.",
        )
    for draft in drafts[:MAX_CARDS]:
        if draft.title and len(draft.title.text) > MAX_TITLE_CHARS:
            yield error(
                draft.line,
                f"ce titre dépasse {MAX_TITLE_CHARS} caractères. Raccourcissez-le.",
                f"this title is over {MAX_TITLE_CHARS} characters. Shorten it.",
            )
        if len(draft.questions) > MAX_QUESTIONS:
            cause = Text(
                f"plus de {MAX_QUESTIONS} questions sur une carte. ",
                f"more than {MAX_QUESTIONS} questions on one card. ",
            )
            cure = TerminalText(
                "Commencez chaque carte par « # Titre ».",
                'Begin each card with "# Title".',
                Text("Coupez-la.", "Cut it in two."),
            )
            yield Problem(draft.questions[MAX_QUESTIONS].number, cause + cure, is_error=True)
        for question in draft.questions[:MAX_QUESTIONS]:
            if len(question.text) > MAX_QUESTION_CHARS:
                yield error(
                    question.number,
                    f"cette ligne dépasse {MAX_QUESTION_CHARS} caractères. Écrivez une seule question par ligne.",
                    f"this line is over {MAX_QUESTION_CHARS} characters. Write only one question a line.",
                )
