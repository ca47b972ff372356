"""Numbers as French spells them."""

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
