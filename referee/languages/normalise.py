"""Brings a card's text and a recogniser's words to one spelling."""

import re
import unicodedata

_WORD = re.compile(r"\d+|[^\W\d_]+(?:'[^\W\d_]+)*'?")
_PLAIN = str.maketrans({"’": "'", "‘": "'", "ʼ": "'", "`": "'", "´": "'", "œ": "oe", "æ": "ae"})
_UNITS = (
    *("zéro", "un", "deux", "trois", "quatre", "cinq", "six", "sept", "huit", "neuf"),
    *("dix", "onze", "douze", "treize", "quatorze", "quinze", "seize"),
)
_TENS = {10: "dix", 20: "vingt", 30: "trente", 40: "quarante", 50: "cinquante", 60: "soixante", 80: "quatre vingt"}
_LONGEST_NUMBER = 6

NUMBER_WORDS = frozenset({*_UNITS, *_TENS.values(), "cent", "cents", "mille", "vingts"} - {"un"})


def split_words(text: str) -> list[str]:
    """Lowercase words as Vosk writes them, but split at hyphens: no punctuation, and numbers spelt out."""
    words: list[str] = []
    for word in _WORD.findall(unicodedata.normalize("NFC", text).lower().translate(_PLAIN)):
        is_number = word.isdecimal() and len(word) <= _LONGEST_NUMBER
        words += _spell(int(word)).split() if is_number else [word.rstrip("'") if len(word) > 3 else word]
    return words


def fold(text: str) -> str:
    """Lowercase, with no accents or ligatures."""
    letters = unicodedata.normalize("NFD", text.lower().translate(_PLAIN))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def _spell(number: int) -> str:
    if number < len(_UNITS):
        return _UNITS[number]
    for size, name in ((1000, "mille"), (100, "cent")):
        if number >= size:
            count, rest = divmod(number, size)
            return " ".join([_spell(count) if count > 1 else "", name, _spell(rest) if rest else ""])
    tens = max(ten for ten in _TENS if ten <= number)
    rest = number - tens
    link = "et" if rest in (1, 11) and tens != 80 else ""
    return " ".join([_TENS[tens], link, _spell(rest) if rest else ""])
