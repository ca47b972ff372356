"""A deck as A4 sheets to cut out: one HTML file with no script, and nothing to fetch."""

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from html import escape
from importlib import resources

from referee.core.text import USUAL_SPEECH, Language, Text
from referee.games.yesno.decks.deck import Card, Deck
from referee.games.yesno.wording import DECK_LABELS

CARDS_PER_SHEET = 4

# The space that sheets.css leaves for questions, and the spacing that it gives them.
_WIDTH_PT = 193
_HEIGHT_PT = 270
_LINE_EM = 1.18
_GAP_EM = 0.36
_SIZES_PT = (13.0, 12.5, 12.0, 11.5, 11.0, 10.5, 10.0, 9.5, 9.0)
_TITLE_WIDTH_PT = 205
_TITLE_HEIGHT_PT = 40
_TITLE_SIZES_PT = (16.0, 14.0, 12.0, 10.0, 8.0, 6.5, 5.0)
_BOLD_WIDTH = 1.15

_ADVICE = Text(
    "Imprimez sur du papier A4, à 100 %, en recto seul, puis coupez le long des repères.",
    "Print on A4 paper, at 100%, on one side only, then cut along the marks.",
)
_CUT_MARKS = (
    '<svg class="marks" viewBox="0 0 210 296" aria-hidden="true"><path d="'
    + "".join(f"M{x} 8v7M{x} 281v7" for x in (15, 105, 195))
    + "".join(f"M6 {y}h7M197 {y}h7" for y in (17, 148, 279))
    + 'M103 148h4M105 146v4"/></svg>'
)


@dataclass(frozen=True, slots=True)
class _Face:
    """One piece of paper. A card too long for one goes on to the next."""

    title: str
    number: str
    first_question: int
    questions: Sequence[str]
    size_pt: float


def render_sheets(deck: Deck, language: Language, speech: str = USUAL_SPEECH) -> str:
    label = DECK_LABELS.get(deck.name, Text(deck.name, deck.name)).said_in(language)
    faces = [face for number, card in enumerate(deck.cards, 1) for face in _faces(card, number, language)]
    sheets = "".join(
        f'<section class="sheet">{_CUT_MARKS}\n'
        + "".join(_render_face(face, label, speech) for face in faces[start : start + CARDS_PER_SHEET])
        + "</section>\n"
        for start in range(0, len(faces), CARDS_PER_SHEET)
    )
    style = resources.files("referee.games.yesno.decks").joinpath("sheets.css").read_text(encoding="utf-8")
    colour = deck.name if deck.name in DECK_LABELS else "own"
    return (
        f'<!doctype html>\n<html lang="{language}">\n<meta charset="utf-8">\n<title>{escape(label)}</title>\n'
        f'<style>\n{style}</style>\n<body class="{colour}">\n<p class="advice">{_ADVICE.said_in(language)}</p>\n'
        f"{sheets}</body>\n</html>\n"
    )


def _faces(card: Card, number: int, language: Language) -> Iterator[_Face]:
    title = _typeset(card.title) or Text(f"Carte {number}", f"Card {number}").said_in(language)
    parts: list[list[str]] = [[]]
    for question in map(_typeset, card.questions):
        if parts[-1] and not _fits([*parts[-1], question], _SIZES_PT[-1]):
            parts.append([])
        parts[-1].append(question)
    size_pt = next((size for size in _SIZES_PT if all(_fits(part, size) for part in parts)), _SIZES_PT[-1])
    first_question = 1
    for index, part in enumerate(parts, 1):
        of_several = f" ({index}/{len(parts)})" if len(parts) > 1 else ""
        yield _Face(title, f"{number}{of_several}", first_question, part, size_pt)
        first_question += len(part)


def _render_face(face: _Face, label: str, speech: str) -> str:
    questions = "".join(
        f"<li><b>{number}</b><span>{escape(question)}</span></li>\n"
        for number, question in enumerate(face.questions, face.first_question)
    )
    return (
        f'<article lang="{speech}"><h2 style="font-size:{_title_size_pt(face.title)}pt">{escape(face.title)}</h2>\n'
        f'<ol style="font-size:{face.size_pt}pt">\n{questions}</ol>\n'
        f"<footer><span>{escape(label)}</span><b>{face.number}</b></footer></article>\n"
    )


def _typeset(text: str) -> str:
    """French typography, so that a question mark is never left alone on its line."""
    return re.sub(r" (?=[?!:;»])|(?<=«) ", "\xa0", text).replace("'", "’")


def _fits(questions: Sequence[str], size_pt: float) -> bool:
    lines = sum(_count_lines(question, _WIDTH_PT / size_pt) for question in questions)
    return (lines * _LINE_EM + len(questions) * _GAP_EM) * size_pt <= _HEIGHT_PT


def _title_size_pt(title: str) -> float:
    for size_pt in _TITLE_SIZES_PT:
        if _count_lines(title, _TITLE_WIDTH_PT / size_pt / _BOLD_WIDTH) * _LINE_EM * size_pt <= _TITLE_HEIGHT_PT:
            break
    return size_pt


def _count_lines(text: str, width_em: float) -> int:
    """Wraps as a browser would, with letters never narrower than those of Arial or its stand-ins."""
    lines, used_em = 1, 0.0
    for word in text.split(" "):
        word_em = sum(map(_letter_em, word))
        if used_em and used_em + word_em > width_em:
            lines, used_em = lines + 1, 0.0
        if word_em > width_em:  # broken anywhere, which can waste a letter's width on each line
            lines, used_em = lines + math.ceil(word_em / (width_em - 1.4)) - 1, width_em
        else:
            used_em += word_em + _letter_em(" ")
    return lines


def _letter_em(letter: str) -> float:
    for letters, width_em in (("ijl’", 0.28), (" \xa0.,:;!ftI", 0.29), ("r-()", 0.34), ("cçksvxyz", 0.5)):
        if letter in letters:
            return width_em
    if letter > "\u024f":  # beyond the Latin alphabets, the font is anyone's guess
        return 1.4
    if letter.isupper() and letter not in "MWŒÆ":
        return 0.78
    return 0.56 if letter in "abdeghnopquàâéèêëîïôùûü0123456789?«»" else 1.02
