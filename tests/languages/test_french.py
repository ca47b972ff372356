import pytest

from referee.languages.fr import FRENCH


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("C’est l'ŒUF, non\u00a0?", "c'est l'oeuf non"),
        ("Peut-être e\u0301te\u0301", "peut être été"),
        ("7, 21, 71, 80, 97", "sept vingt et un soixante et onze quatre vingt quatre vingt dix sept"),
        ("1200", "mille deux cent"),
        ("?! … ♪", ""),
    ],
)
def test_words_are_spelt_one_way(text, words):
    assert FRENCH.spelling.words(text) == words.split()


@pytest.mark.parametrize(
    "spellings",
    ["oui ouïe wi", "non nom n'ont", "si scie ci", "c'est ses sait", "mer mère maire", "vingt vin vain", "eau haut au"],
)
def test_homophones_sound_alike(spellings):
    assert len({FRENCH.spelling.sounds(spelling) for spelling in spellings.split()}) == 1


@pytest.mark.parametrize("spellings", ["oui huit lui louis", "si six", "non nonne nan", "deux douze", "chat chien"])
def test_near_misses_do_not(spellings):
    assert len({FRENCH.spelling.sounds(spelling) for spelling in spellings.split()}) == len(spellings.split())
