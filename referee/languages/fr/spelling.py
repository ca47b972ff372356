"""Rough French pronunciation, with the numbers in words, so that two spellings of one sound compare as equal.

One letter stands for one sound. It need not be exact: both sides of a comparison go through the same rules.
"""

import re
from functools import lru_cache

_VOWEL = "aeiouyàâäéèêëîïôöùûüAEIOUW"
_NASAL_END = f"(?![{_VOWEL}nmh])"

_IRREGULAR = {
    **dict.fromkeys(("est", "es", "et", "ai", "aie", "ait", "eh", "hé"), "E"),
    **{"eu": "y", "oeufs": "e", "six": "sis", "dix": "dis", "huit": "yit", "sept": "sEt", "cinq": "Ik", "as": "a"},
    **{"femme": "fam", "monsieur": "mesie", "fils": "fis", "ville": "vil", "mille": "mil", "vingt": "vI"},
    **{"we": "Ui", "wie": "Ui", "wee": "Ui", "hier": "iEr", "mer": "mEr", "cher": "SEr", "hiver": "ivEr"},
    **{"joker": "jokEr", "super": "sypEr", "ben": "bI", "bin": "bI", "yes": "iEs", "ouep": "UEp"},
}

# In order. Capitals are sounds already settled: A an, I in, O on, E é, U ou, S ch.
_RULES = tuple(
    (re.compile(pattern), sound)
    for pattern, sound in (
        (r"^([cdlmst])es$", r"\1E"),
        (r"aient$", "E"),
        (r"(?<=..)(er|ez|et)s?$", "E"),
        (r"(?<=.)[sx]$", ""),
        (r"(?<=.)(pt|ct|[tdp])$", ""),
        (r"(?<=n)[cg]$", ""),
        (r"s?ch|sh", "S"),
        (r"ph", "f"),
        (r"gn", "ni"),
        (r"s?c(?=[eiyéèêîE])|ç", "ss"),
        (r"qu|c?k|c|q", "k"),
        (r"ge(?=[ao])|g(?=[eiyéèêE])", "j"),
        (r"gu(?=[eiéèêE])", "g"),
        (r"(?<=.)tion", "ssion"),
        (f"(?<=[{_VOWEL}])s(?=[{_VOWEL}])", "z"),
        (r"x", "ks"),
        (r"e?au|ô", "o"),
        (f"oin{_NASAL_END}", "UI"),
        (r"oy", "Uai"),
        (r"o[iî]", "Ua"),
        (r"o[uùû]|w", "U"),
        (r"(?<=[iyé])en$", "I"),
        (f"([ae]?i|y|u)[nm]{_NASAL_END}", "I"),
        (f"[ae][nm]{_NASAL_END}", "A"),
        (f"o[nm]{_NASAL_END}", "O"),
        (r"(?<=[aeuU])ill?(?=e|$)|ill", "i"),
        (r"[ae][iî]|[éèêë]", "E"),
        (r"ay", "Ei"),
        (r"e(?=[bcdfgklmnprstvz]{2}|[flrk]$)", "E"),
        (f"(?<=[{_VOWEL}])e$|(?<=..)e$", ""),
        (r"o?e[uû]", "e"),
        (r"[yîï]", "i"),
        (r"[uùûü]", "y"),
        (r"[àâä]", "a"),
        (r"h", ""),
        (r"(.)\1+", r"\1"),
    )
)
_ELIDED = {"c": "s", "ç": "s", "qu": "k", "jusqu": "jysk", "lorsqu": "lorsk", "puisqu": "pyisk", "quelqu": "kElk"}


def firm_sounds(word: str) -> str:
    """The mute "e" comes and goes: "je" and "j'", "petit" and "p'tit"."""
    sounds = word_sounds(word)
    return sounds if "eu" in word else sounds.replace("e", "")


@lru_cache(maxsize=8192)
def word_sounds(word: str) -> str:
    *elided, last = word.split("'")
    if last in _IRREGULAR:
        last = _IRREGULAR[last]
    else:
        for pattern, sound in _RULES:
            last = pattern.sub(sound, last)
    return "".join(_ELIDED.get(part, part) for part in elided) + last


_UNITS = (
    *("zéro", "un", "deux", "trois", "quatre", "cinq", "six", "sept", "huit", "neuf"),
    *("dix", "onze", "douze", "treize", "quatorze", "quinze", "seize"),
)
_TENS = {10: "dix", 20: "vingt", 30: "trente", 40: "quarante", 50: "cinquante", 60: "soixante", 80: "quatre vingt"}

NUMBER_WORDS = frozenset({*_UNITS, *_TENS.values(), "cent", "cents", "mille", "vingts"} - {"un"})


def spell_number(number: int) -> str:
    if number < len(_UNITS):
        return _UNITS[number]
    for size, name in ((1000, "mille"), (100, "cent")):
        if number >= size:
            count, rest = divmod(number, size)
            return " ".join([spell_number(count) if count > 1 else "", name, spell_number(rest) if rest else ""])
    tens = max(ten for ten in _TENS if ten <= number)
    rest = number - tens
    link = "et" if rest in (1, 11) and tens != 80 else ""
    return " ".join([_TENS[tens], link, spell_number(rest) if rest else ""])
