"""Gathers what hearing reports into whole utterances, and reads the announcements in them."""

from referee.core.clock import to_samples
from referee.core.events import Speech, Word
from referee.games.knock.rules.events import Announcement
from referee.games.knock.speech.phrases import phrases_for
from referee.games.knock.speech.spoken import read_speech
from referee.languages.card_words import CardWords

_HESITATION = to_samples(1.5)  # "sept… de pique"
_MOST_WORDS = 120


class Utterances:
    def __init__(self, card_words: CardWords) -> None:
        self._card_words = card_words
        self._running_on: tuple[Word, ...] = ()
        self._fragment: tuple[Word, ...] = ()  # the last utterance, if it meant nothing alone

    def hear(self, speech: Speech, names: tuple[str, ...], counting: bool) -> list[Announcement]:
        words = self._running_on = (*self._running_on, *speech.words)[-_MOST_WORDS:]
        if not speech.paused or not words:
            return []
        phrases = phrases_for(self._card_words, names, counting)
        found = read_speech(words, phrases)
        stands_alone = any(each.sure and each.kind == "card" for each in found)
        if self._fragment and not stands_alone and words[0].start - self._fragment[-1].end <= _HESITATION:
            joined = read_speech((*self._fragment, *words), phrases, as_one=True)
            if any(each.sure and each.start < words[0].start < each.end for each in joined):
                found = joined
        self._running_on, self._fragment = (), () if any(each.sure for each in found) else words
        return found
