"""What a page needs to know of the languages that can be played in: static/shared/speech.js reads it."""

from referee.core.game import Json
from referee.core.text import Language
from referee.languages.pack import LanguagePack
from referee.languages.packs import all_packs


def speeches_json(speech: str, language: Language) -> Json:
    return {"chosen": speech, "all": [_words(pack, language) for pack in all_packs()]}


def _words(pack: LanguagePack, language: Language) -> Json:
    about, orders = pack.about, pack.order_words
    return {
        "code": pack.code,
        "name": about.name.said_in(language),
        "faults": [[banned.fault, min(banned.words)] for banned in pack.lexicon.banned],
        "screens": about.screens,
        "examples": about.examples,
        "calls": about.knock_examples,
        "slang": about.slang_examples,
        "hums": about.hum_examples,
        "orders": {"name": orders.name, "language": orders.language, "ways": orders.shown} if orders else None,
    }
