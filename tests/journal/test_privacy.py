import numpy as np
import pytest

from referee.core.clock import RATE, to_samples
from referee.core.events import Sound, Speech, Spoken, Word
from referee.core.game import Chapter
from referee.journal.privacy import Gate


class GateOutput:
    """A gate, and which samples it has let through."""

    def __init__(self):
        self.kept = np.zeros(200 * RATE, bool)
        self.gate = Gate(self)

    def keep_audio(self, start, samples):
        assert not self.kept[start : start + len(samples)].any()
        self.kept[start : start + len(samples)] = True

    def end_audio(self, end):
        self.kept[end:] = False

    def trim_audio(self):
        pass

    def at(self, seconds, chapters, *events):
        for start in range(self.gate.position, to_samples(seconds), 320):
            self.gate.audio(start, np.ones(320, np.int16))
        spans = [Chapter("", to_samples(start), end and to_samples(end)) for start, end in chapters]
        return self.gate.events(events, spans)

    @property
    def spans(self):
        return (np.flatnonzero(np.diff(self.kept, prepend=False)).reshape(-1, 2) / RATE).tolist()


@pytest.fixture
def output():
    return GateOutput()


def speech(*words):
    said = tuple(Word(text, to_samples(at), to_samples(at + 0.3), 1.0, timbre=(0.5,)) for text, at in words)
    return Speech(said[0].start, said[-1].end, said[-1].end, said)


def texts(events):
    return [word.text for event in events for word in event.words]


def test_a_chapter_known_late_is_kept_from_before_its_start_and_the_talk_around_it_is_not(output):
    output.at(35, [(30, None)])
    output.at(40, [(30, 39.5)])
    output.at(100, [(30, 39.5), (90, None)])
    assert output.spans == [[28.8, 41.0], [88.8, 100.0]]


def test_an_end_known_late_takes_back_what_followed_it(output):
    output.at(3, [(3, None)])
    output.at(30, [(3, 10), (27, None)])
    assert output.spans == [[1.8, 11.5], [25.8, 30.0]]


def test_chapters_that_follow_at_once_share_one_stretch(output):
    output.at(3, [(3, None)])
    output.at(10, [(3, 10)])
    output.at(13, [(3, 10), (11, None)])
    assert output.spans == [[1.8, 13.0]]


def test_the_argument_before_a_chapter_opens_again_is_not_kept(output):
    output.at(3, [(3, None)])
    output.at(10, [(3, 10)])
    output.at(20, [(3, 10)], speech(("tricheur", 19)))
    assert output.at(60, [(3, None)]) == []
    output.at(70, [(3, None)])
    assert output.spans == [[1.8, 11.5], [58.8, 70.0]]


def test_an_undone_chapter_stops_the_recording(output):
    output.at(3, [(3, None)])
    output.at(5, [])
    output.at(50, [])
    assert output.spans == [[1.8, 5.0]]


def test_only_the_words_of_a_chapter_are_kept_even_those_heard_before_it_was_known(output):
    assert output.at(5, [], speech(("secret", 1)), speech(("bon", 3.5), ("tu", 4), ("aimes", 4.4))) == []
    opening = output.at(6, [(4, None)])
    assert texts(opening) == ["tu", "aimes"]
    assert all(word.timbre == () for word in opening[0].words)
    closing = Spoken("answerer", speech(("oui", 7), ("zut", 8)).words)
    assert texts(output.at(9, [(4, 7.5)], closing)) == ["oui"]
    assert output.at(20, [(4, 7.5)], speech(("secret", 15))) == []
    assert output.at(40, [(4, 7.5), (39, None)]) == []


def test_other_events_always_pass(output):
    bell = Sound("bell", 0, 100, 1.0)
    assert output.at(1, [], bell) == [bell]
