"""Cards as a page sends them, and remarks as it is sent them."""

from collections.abc import Sequence

from referee.core import values
from referee.core.game import Json
from referee.core.text import Language
from referee.games.yesno.decks.deck import Card
from referee.games.yesno.decks.parser import MAX_LINES
from referee.games.yesno.decks.writing import Remark


def cards_in(body: Json) -> list[Card]:
    return [card_in(card) for card in values.listed("cards", body.get("cards"), 0, MAX_LINES)]


def card_in(given: object) -> Card:
    card = values.section("card", given)
    questions = values.listed("questions", card.get("questions"), 0, MAX_LINES)
    return Card(values.text("title", card.get("title")), tuple(values.text("questions", each) for each in questions))


def remarks_as_json(remarks: Sequence[Remark], language: Language) -> Json:
    return {
        "remarks": [
            {
                "card": each.card,
                "question": each.question,
                "text": each.text.on_page.said_in(language),
                "is_error": each.is_error,
            }
            for each in remarks
        ]
    }
