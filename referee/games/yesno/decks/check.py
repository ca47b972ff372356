"""Proofreading a deck: what would stop it from being played, and what would only make it play badly."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

from rapidfuzz import fuzz

from referee.core.text import Text
from referee.games.yesno.decks.formats.reader import read_file
from referee.games.yesno.decks.parser import FEW_QUESTIONS, Draft, Problem, warning
from referee.languages.spelling import Spelling

CONFUSABLE_PERCENT = 80
FEW_OPENING_WORDS = 3

_JOINED_CELLS = re.compile(r'\S[;|][\w"]|\?"?[;,|](?! )|[a-zà-ÿ],"?[A-ZÀ-Ý]')


@dataclass(frozen=True, slots=True)
class Report:
    cards: int
    problems: tuple[Problem, ...]


def check_deck(path: Path, spelling: Spelling) -> Report:
    drafts, problems = read_file(path)
    if not any(problem.is_error for problem in problems):  # past the limits, nothing more is worth the time
        problems += warnings_for(drafts, spelling, _on_line)
    return Report(len(drafts), tuple(sorted(problems, key=lambda problem: problem.line)))


def warnings_for(drafts: list[Draft], spelling: Spelling, place_of: Callable[[int], Text]) -> Iterator[Problem]:
    """`place_of` says where a line is, for a warning that points to another card."""
    titled = any(draft.title for draft in drafts)
    for draft in drafts:
        yield from _card_warnings(draft, titled, spelling)
        yield from _question_warnings(draft)
    yield from _confusable_openings(drafts, spelling, place_of)


def _on_line(line: int) -> Text:
    return Text(f"de la ligne {line}", f"on line {line}")


def _card_warnings(draft: Draft, deck_has_titles: bool, spelling: Spelling) -> Iterator[Problem]:
    if deck_has_titles and draft.title is None:
        yield warning(
            draft.line,
            "une carte sans titre commence ici. Ajoutez « # Titre », ou ôtez la ligne vide au-dessus.",
            'a card with no title begins here. Add "# Title", or remove the blank line above.',
        )
    if len(draft.questions) < FEW_QUESTIONS:
        yield warning(
            draft.line,
            f"cette carte a moins de {FEW_QUESTIONS} questions. Il en faut une dizaine.",
            f"this card has fewer than {FEW_QUESTIONS} questions. About ten is right.",
        )
    if len(spelling.words(draft.questions[0].text)) < FEW_OPENING_WORDS:
        yield warning(
            draft.questions[0].number,
            "cette première question est trop courte pour reconnaître la carte. Allongez-la.",
            "this first question is too short to recognise the card by. Make it longer.",
        )


def _question_warnings(draft: Draft) -> Iterator[Problem]:
    for question in draft.questions:
        _, mark, rest = question.text.partition("?")
        if _JOINED_CELLS.search(question.text):
            yield warning(
                question.number,
                "cette ligne semble réunir plusieurs cases d'un tableau. N'y laissez que la question.",
                "this line seems to join several cells of a table. Leave only the question.",
            )
        elif not mark:
            yield warning(
                question.number,
                "pas de « ? » : cette ligne compte pour une question. Est-ce un titre, ou une question coupée ?",
                'no "?": this line counts as a question. Is it a title, or a question cut in two?',
            )
        elif "?" in rest.lstrip("?! "):
            yield warning(
                question.number,
                "plusieurs questions sur cette ligne, pour une seule réponse. Écrivez-en une par ligne.",
                "several questions on this line, for a single answer. Write one a line.",
            )


def _confusable_openings(drafts: list[Draft], spelling: Spelling, place_of: Callable[[int], Text]) -> Iterator[Problem]:
    earlier: list[tuple[int, str]] = []
    for draft in drafts:
        first = draft.questions[0]
        heard = spelling.sounds(first.text)
        if len(spelling.words(first.text)) < FEW_OPENING_WORDS:
            continue  # already reported, and it would resemble every card that begins the same way
        twin = next((line for line, other in earlier if _begin_alike(heard, other)), None)
        if twin is not None:
            yield warning(
                first.number,
                f"cette première question sonne comme celle {place_of(twin).fr} : l'arbitre pourrait confondre "
                "les deux cartes. Changez-en une.",
                f"this first question sounds like the one {place_of(twin).en}: the referee could confuse the two "
                "cards. Change one.",
            )
        earlier.append((first.number, heard))


def _begin_alike(one: str, other: str) -> bool:
    """Compared over the shorter's length: a card opens as soon as its question has been read."""
    length = min(len(one), len(other))
    return bool(fuzz.ratio(one[:length], other[:length], score_cutoff=CONFUSABLE_PERCENT))
