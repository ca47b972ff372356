"""How the stream is cut up, with an engine that only notes what it is given."""

from itertools import pairwise

import numpy as np
import pytest

from referee.audio.bell import bell_sound
from referee.audio.files.reading import read_all
from referee.core.clock import RATE, to_floats, to_pcm, to_samples
from referee.core.events import Expectation, Mark, Speech, Word
from referee.core.thresholds import Thresholds
from referee.hearing.engines.engine import Pace
from referee.hearing.segmenter import Segmenter
from tests.support.audio import hiss
from tests.support.backgrounds import BACKGROUNDS, over, trimmed, whispered
from tests.support.sounds import clap
from tests.support.speech import ANSWERS, answer, in_a_room


class Notetaker:
    """Writes a word for every 0.3 s that it is given."""

    pace = Pace()

    def __init__(self):
        self.stretches = []

    def begin(self, expectation):
        self._audio = []

    def feed(self, samples):
        self._audio.append(samples)

    def anticipate(self):
        pass

    def finish(self):
        self.stretches.append(np.concatenate(self._audio))
        edges = [*range(0, len(self.stretches[-1]), to_samples(0.3)), len(self.stretches[-1])]
        return tuple(Word(f"w{index}", *span, 0.9, ending=".") for index, span in enumerate(pairwise(edges)))


def hear(audio, block=RATE, start=0):
    engine, samples = Notetaker(), to_pcm(audio)
    segmenter = Segmenter(engine, Thresholds(), Expectation(), start)
    percepts = [percept for at in range(0, len(samples), block) for percept in segmenter.feed(samples[at : at + block])]
    return [*percepts, *segmenter.finish()], engine.stretches


def spoken(percepts):
    return [percept for percept in percepts if isinstance(percept, Speech) and percept.words]


@pytest.fixture(scope="module")
def unbroken_talk():
    clips = [trimmed(to_floats(read_all(path))) for path in sorted(ANSWERS.glob("je-*.wav"))[:8]]
    return np.concatenate(clips * 2)


def test_the_size_of_the_blocks_changes_nothing():
    audio = in_a_room([answer("oui"), answer("mais-si"), answer("non")])
    assert len(spoken(hear(audio)[0])) == 3
    assert hear(audio, block=137)[0] == hear(audio, block=len(audio))[0]


def test_no_word_loses_its_start():
    word = trimmed(answer("si"))
    audio = in_a_room([word])
    assert to_pcm(audio)[RATE : RATE + len(word) // 2].tobytes() in hear(audio)[1][-1].tobytes()


@pytest.mark.parametrize("gain", [1, 0.01])
def test_a_word_is_given_out_soon_after_it_ends_however_quiet(gain):
    word = trimmed(answer("oui"))
    (speech,) = spoken(hear(in_a_room([word]) * gain, start=5 * RATE)[0])
    assert abs(speech.start - 6 * RATE) < to_samples(0.1)
    assert speech.decided - (6 * RATE + len(word)) < to_samples(0.3)


def test_a_file_may_start_and_end_in_the_middle_of_a_word():
    percepts, _ = hear(trimmed(answer("ben-oui"))[800:-1600])
    assert len(spoken(percepts)) == 1
    assert percepts[-1].last


def test_talk_that_never_pauses_is_given_out_as_it_comes_in_bounded_windows(unbroken_talk):
    percepts, stretches = hear(in_a_room([unbroken_talk]))
    words = [(word, speech.decided) for speech in spoken(percepts) for word in speech.words]
    assert max(decided - word.end for word, decided in words) < to_samples(1.8)
    assert all(first.end <= second.start for (first, _), (second, _) in pairwise(words))
    assert max(map(len, stretches)) <= 5 * RATE < len(unbroken_talk)


def test_nothing_is_reported_behind_a_mark(unbroken_talk):
    until = 0
    for percept in hear(in_a_room([answer("oui"), unbroken_talk, answer("si")]))[0]:
        if isinstance(percept, Mark):
            assert percept.until >= until
            until = percept.until
        else:
            assert percept.start >= until
    assert until > len(unbroken_talk)


@pytest.mark.parametrize(
    "sound",
    [np.zeros(RATE), hiss(2) * 30, bell_sound(RATE), clap(np.random.default_rng(0))],
    ids=["silence", "hiss", "own bell", "clap"],
)
def test_what_has_no_voice_in_it_never_reaches_the_recogniser(sound):
    assert hear(in_a_room([sound]))[1] == []


@pytest.mark.parametrize("background", BACKGROUNDS)
def test_an_utterance_opens_and_closes_in_a_lived_in_room(background):
    audio, end = over(answer("non"), background)
    ends = [speech.end for speech in spoken(hear(audio)[0]) if speech.paused]
    assert any(abs(each - end) < to_samples(0.25) for each in ends), ends


def test_a_whisper_reaches_the_recogniser():
    assert len(spoken(hear(in_a_room([whispered(answer("oui"))]))[0])) == 1


class Drifting(Notetaker):
    """Hears the same sentence in every window, a little later each time."""

    def finish(self):
        self.stretches.append(np.concatenate(self._audio))
        late, length = to_samples(0.2) * (len(self.stretches) - 1), to_samples(0.2)
        starts = (to_samples(0.3) + at * length + late for at in range(3))
        return tuple(Word(text, at, at + length, 0.9) for text, at in zip(("c'est", "si", "bon"), starts, strict=True))


def test_a_word_whose_time_drifts_between_windows_is_given_out_once(unbroken_talk):
    engine = Drifting()
    engine.pace = Pace(first_window=to_samples(0.8), unsettled=to_samples(0.3))
    segmenter = Segmenter(engine, Thresholds(), Expectation(watched=(("si",),)))
    percepts = segmenter.feed(to_pcm(in_a_room([unbroken_talk[: to_samples(1.4)]]))) + segmenter.finish()
    assert [[word.text for word in speech.words] for speech in spoken(percepts)] == [["c'est", "si"], ["bon"]]


class Forgetful(Notetaker):
    """Writes one word at the start of whatever it is given, and passes over the rest."""

    def finish(self):
        self.stretches.append(np.concatenate(self._audio))
        return (Word(("sentence", "answer")[len(self.stretches) - 1], 0, to_samples(0.5), 0.9, calibrated=True),)


def test_an_answer_that_follows_a_sentence_closely_is_heard_afresh():
    talk = np.concatenate([trimmed(answer("ben-oui")), np.zeros(to_samples(0.14)), trimmed(answer("non"))])
    segmenter = Segmenter(Forgetful(), Thresholds(), Expectation())
    (speech,) = spoken(segmenter.feed(to_pcm(in_a_room([talk]))) + segmenter.finish())
    assert [word.text for word in speech.words] == ["sentence", "answer"]
    assert speech.words[0].end < speech.words[1].start
