"""What a reader's turn amounts to, when there is no text to compare it with."""

from collections.abc import Sequence
from dataclasses import replace

from referee.core.events import Word
from referee.languages.lexicon import Lexicon


def is_a_question(words: Sequence[Word], lexicon: Lexicon) -> bool:
    if not words or is_closing_remark(words, lexicon):
        return False
    return words[-1].ending == "?" or any(lexicon.asks(word.text) for word in words)


def is_closed(question: Sequence[Word], lexicon: Lexicon) -> bool:
    """Whether it calls for a yes or a no."""
    return lexicon.open_words.isdisjoint(word.text for word in question)


def with_question_mark(sentence: Sequence[Word], lexicon: Lexicon) -> Word:
    """The sentence's last word. Parakeet writes a full stop after "tu viens ?" and "c'est bon, non ?"."""
    *before, last = sentence
    if not last.calibrated or last.ending != "." or breaks_off(sentence, lexicon):
        return last
    tagged = len(before) > 1 and before[-1].ending == "," and last.text in lexicon.tags
    answers = any(lexicon.replies(word.text) for word in sentence[:1])
    return replace(last, ending="?") if not answers and (tagged or is_a_question(sentence, lexicon)) else last


def breaks_off(words: Sequence[Word], lexicon: Lexicon) -> bool:
    """Whether the reader has stopped where no question can end: "Tu viens de"."""
    said = [word for word in words if word.text not in lexicon.hesitations]
    if not said or said[-1].ending == "?":
        return False
    lone_opener = len(said) == 1 and lexicon.asks(said[0].text)
    return lone_opener or said[-1].ending == "," or said[-1].text in lexicon.never_last


def is_closing_remark(words: Sequence[Word], lexicon: Lexicon) -> bool:
    """Whether these words say that the card is over, and nothing else: "bravo, tu as gagné"."""
    rest = " ".join(word.text for word in words if word.text not in lexicon.fillers | lexicon.cheers)
    if not rest or words[-1].ending == "?":
        return False
    rest = f" {rest} "
    for remark in sorted(lexicon.closing_remarks, key=len, reverse=True):
        while (spelt := f" {' '.join(remark)} ") in rest:
            rest = rest.replace(spelt, " ")
    return not rest.strip()
