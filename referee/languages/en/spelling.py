"""Rough English pronunciation, with the numbers in words, so that two spellings of one sound compare as equal.

One letter stands for one sound. It need not be exact: both sides of a comparison go through the same rules.
"""

import re
from functools import lru_cache

from referee.languages.normalise import fold

_CONSONANT = "[bcdfgjklmnpqrstvzST]"

# Capitals are sounds already settled: A car, E day, I eye, O go, U too, Y see, W now, R her, S she, T thin, J yes.
_SAME_SOUND = {
    "I": "i eye aye", "Is": "eyes", "tU": "to too two", "for": "for four fore", "wan": "one won", "wans": "once",
    "JU": "you ewe u", "Jor": "your you're", "Ter": "there their they're", "hYr": "here hear", "wer": "where wear",
    "A": "are ah", "Wr": "our hour", "dU": "do due dew", "hU": "who", "hUs": "whose who's", "bY": "be bee",
    "ov": "of", "wos": "was", "wot": "what", "das": "does", "dan": "done", "nan": "none nun", "sam": "some sum",
    "kam": "come", "hav": "have", "giv": "give", "liv": "live", "lav": "love", "sed": "said", "ses": "says",
    "Te": "the", "wUd": "would wood", "kUd": "could", "SUd": "should", "TrU": "through threw", "TO": "though",
    "nW": "now", "hW": "how", "wW": "wow", "kW": "cow", "dWn": "down", "bI": "by buy bye", "Je": "yeah yeh",
    "enY": "any", "menY": "many", "hAt": "heart hart", "hAts": "hearts harts", "dImends": "diamonds",
    "dImend": "diamond", "O": "oh owe", "wR": "were", "dOnt": "don't", "wOnt": "won't", "andU": "undo",
}  # fmt: skip
_IRREGULAR = {word: sounds for sounds, words in _SAME_SOUND.items() for word in words.split()}

# In order.
_RULES = tuple(
    (re.compile(pattern), sound)
    for pattern, sound in (
        (r"'", ""),
        (r"^[kg]n", "n"),
        (r"^wr", "r"),
        (r"^wh", "w"),
        (r"mb$", "m"),
        (r"^y|(?<=[aeo])y(?=[aou])", "J"),
        (r"^(p?r)e(?=fer(?:s|red)?$)", r"\1i"),
        (r"eigh", "E"),
        (r"igh", "I"),
        (r"[ao]ugh(?=t)", "o"),
        (r"(?<=u)gh$|ph", "f"),
        (r"[ts]ion", "Sen"),
        (r"t?ch", "tS"),
        (r"sh", "S"),
        (r"th", "T"),
        (r"qu", "kw"),
        (r"x", "ks"),
        (r"s?c(?=[eiy])", "s"),
        (r"c?k|c|q", "K"),
        (r"dg|g(?=es?$)", "j"),
        (r"(?<![aeiou])a(?=[bdfgjKlmnpstvzT]e[sd]?$)|a[iy]|(?<=T)ey", "E"),
        (r"(?<![aeiou])[iy](?=[bdfgjKlmnprstvzT]e[sd]?$)|^([^aeiou]+)(?:y$|ie(?=[sd]?$))", r"\1I"),
        (r"(?<![aeiou])o(?=[bdfgjKlmnpstvzT]e[sd]?$)|oa|oe(?=s?$)|ow|o$", "O"),
        (r"(?<![aeiou])u(?=[bdfgjKlmnpstvzT]e[sd]?$)|oo|ew|ue$|ui", "U"),
        (r"e[ea]|ie|e?y$|^([^aeiouEIOU]+)e$", r"\1Y"),
        (r"ou", "W"),
        (r"a[uw]", "o"),
        (r"ar(?![aeiouY])|ah", "A"),
        (r"[eiu]r+", "R"),
        (r"(?<=[^td])ed$|(?<=[AEIOUYW][td])ed$", "d"),
        (f"(?<=.{_CONSONANT})e(?=s?$)|(?<=K)e(?=s?$)", ""),
        (r"(?<=.)h", ""),
        (r"K", "k"),
        (r"u", "a"),
        (r"y", "i"),
        (r"z", "s"),
        (r"(.)\1+", r"\1"),
    )
)

_UNITS = (
    *("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"),
    *("eleven", "twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen"),
)
_TENS = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")

NUMBER_WORDS = frozenset({*_UNITS, *_TENS, "hundred", "thousand"})


@lru_cache(maxsize=8192)
def word_sounds(word: str) -> str:
    word = fold(word)
    if word in _IRREGULAR:
        return _IRREGULAR[word]
    for pattern, sound in _RULES:
        word = pattern.sub(sound, word)
    return word


def spell_number(number: int) -> str:
    if number < len(_UNITS):
        return _UNITS[number]
    for size, name in ((1000, "thousand"), (100, "hundred")):
        if number >= size:
            count, rest = divmod(number, size)
            return " ".join([spell_number(count), name, spell_number(rest) if rest else ""])
    tens, rest = divmod(number, 10)
    return " ".join([_TENS[tens - 2], _UNITS[rest] if rest else ""])
