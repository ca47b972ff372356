"""Has the voice say every bundled question, and Parakeet hear it back."""

import json
from contextlib import closing

import numpy as np

from referee.core.clock import to_samples
from referee.games.yesno.decks.deck import bundled_decks, load_deck
from referee.hearing.engines.parakeet.engine import ParakeetEngine
from referee.languages.packs import pack_named
from referee.speaking.kokoro import READINGS
from referee.speaking.voice import Voice
from tests.support.models import best_model

_SILENCE = (to_samples(0.25), to_samples(0.2))
_HEADING = """# The bundled questions that Kokoro says more clearly in another way than its usual one.
# `python -m bench.aloud mend` writes this file, from what Parakeet hears back.
"""


def report(speech, decks, every, errors, voice_folder, mend=False):
    """Spelling cannot be heard ("il joue", "ils jouent"), so words are compared by their sounds too."""
    spec, loaded = best_model(), [load_deck(bundled_decks(speech)[name]) for name in decks]
    pack, engine = pack_named(speech), ParakeetEngine(spec.folder, spec.model)
    spelling, readings = pack.spelling, pack.voice_words.readings
    questions = [question for deck in loaded for card in deck.cards for question in card.questions][::every]
    same_sounds = same_spelling = mended = 0

    def hear(question):
        engine.begin(pack.lexicon.expectation)
        engine.feed(np.pad(voice.sound(question), _SILENCE))
        return " ".join(word.text for word in engine.finish())

    def in_another_way(question):
        for reading in READINGS:
            readings[question] = reading
            if spelling.sounds(heard := hear(question)) == spelling.sounds(question):
                return heard
        del readings[question]
        return None

    with closing(Voice(pack.voice_words, voice_folder)) as voice:
        for question in questions:
            heard = hear(question)
            if mend and spelling.sounds(heard) != spelling.sounds(question):
                heard = in_another_way(question) or heard
            right = spelling.sounds(heard) == spelling.sounds(question)
            same_sounds += right
            mended += right and question in readings
            same_spelling += spelling.words(heard) == spelling.words(question)
            if errors and not right:
                print(f"{question} | {heard}", flush=True)
        assert voice.trouble is None, voice.trouble.en
    if mend:
        lines = (f'{json.dumps(question, ensure_ascii=False)} = "{way}"\n' for question, way in readings.items())
        (pack.folder / "readings.toml").write_text(_HEADING + "".join(lines), encoding="utf-8")
    print(f"{len(questions)} questions: {same_sounds} heard back word for word, {mended} of them mended")
    print(f"{same_spelling} were also spelt alike")
