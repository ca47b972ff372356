"""Has the voice say every bundled question, and Parakeet hear it back."""

from contextlib import closing

import numpy as np

from referee.core.clock import to_samples
from referee.games.registry import GAMES
from referee.games.yesno.decks.deck import load_deck
from referee.hearing.engines.parakeet.engine import ParakeetEngine
from referee.languages.fr import FRENCH
from referee.speaking.voice import Voice
from tests.support.models import best_model

_SILENCE = (to_samples(0.25), to_samples(0.2))


def questions_of(decks):
    return [question for name in decks for card in load_deck(name).cards for question in card.questions]


def report(decks, every, errors, voice_folder):
    """Spelling cannot be heard ("il joue", "ils jouent"), so words are also compared by their sounds."""
    spec, spelling = best_model(), FRENCH.spelling
    engine, questions = ParakeetEngine(spec.folder, spec.model), questions_of(decks)[::every]
    same_sounds = same_spelling = as_questions = 0
    with closing(Voice(FRENCH.voice_words, voice_folder)) as voice:
        for question in questions:
            engine.begin(GAMES["yesno"].expectation)
            engine.feed(np.pad(voice.sound(question), _SILENCE))
            words = engine.finish()
            heard = " ".join(word.text for word in words)
            right = spelling.sounds(heard) == spelling.sounds(question)
            same_sounds += right
            same_spelling += spelling.words(heard) == spelling.words(question)
            as_questions += bool(words) and words[-1].ending == "?"
            if errors and not right:
                print(f"{question} | {heard}", flush=True)
        assert voice.trouble is None, voice.trouble.en
    print(
        f"{len(questions)} questions: {same_sounds} heard back word for word, {same_spelling} also spelt alike, "
        f"{as_questions} written with a question mark"
    )
