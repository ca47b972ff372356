"""Cuts a stream of samples into utterances and has them recognised.

When to recognise depends on the samples alone, so a file, a microphone and a replay are heard alike.
"""

import re
from collections import deque
from dataclasses import replace

import numpy as np

from referee.core.clock import Samples, to_floats, to_samples
from referee.core.events import Expectation, Mark, Percept, Speech, Word
from referee.core.thresholds import Thresholds
from referee.hearing.engines.engine import SHORT_STRETCH, Engine
from referee.hearing.sounds.detector import SoundDetector, SoundFinder
from referee.hearing.voice_activity import FRAME, VoiceActivity
from referee.hearing.voices.timbre import VoiceTrack, track_voice

_LOOK_AHEAD = to_samples(0.8)  # at the start of a stream, to learn the room's noise
_MARK_EVERY = to_samples(0.1)
_PRE_ROLL = to_samples(0.26)  # the "s" of "si" comes before the voice does
_TAIL = to_samples(0.1)  # recognition starts here, while the pause is still being confirmed
_SHORT_UTTERANCE = to_samples(1.2)  # a longer one has gaps too often for that head start to pay
_SHORTEST_SOUND = to_samples(0.1)
_SHORTEST_VOICING = to_samples(0.03)
_WHISPER_LIKENESS = 0.6  # with no pitch, a sound must be this much like speech
_KEPT_FRAMES = to_samples(0.5) // FRAME  # between utterances

_LEAST_CONTEXT = to_samples(0.35)
_AROUND_A_STOP = (-to_samples(0.08), to_samples(0.12))
_LONGEST_WINDOW = to_samples(5.0)
_DRIFT = to_samples(0.3)  # of a word's time, from one window to the next
_GAP = re.compile(rb"\x00{3,}(?=\x01)")  # among frames that are active (1) or not (0)
_WORD_OVERHANG = to_samples(0.08)  # of a stretch's last word, past its last sound
_SHORTEST_SENTENCE = to_samples(0.4)
_LIKELY = 0.2


class Segmenter:
    def __init__(
        self,
        engine: Engine,
        thresholds: Thresholds,
        expectation: Expectation,
        start: int = 0,
        sounds: SoundFinder | None = None,
    ) -> None:
        self._engine, self._pace, self._expectation = engine, engine.pace, expectation
        self._pause = to_samples(thresholds.pause_s)
        self._activity = VoiceActivity(thresholds)
        self._sounds = sounds or SoundDetector(thresholds, start)
        self._waiting: Samples = np.empty(0, np.int16)
        self._knows_room = False
        self._frames: list[Samples] = []  # the audio that ends at `_now`
        self._active: deque[bool] = deque(maxlen=2 * _LONGEST_WINDOW // FRAME)  # likewise
        self._now = self._marked = start
        self._promised = start  # by the last mark: no word will start before this
        self._reported = start  # every word before this has been given out
        self._onset: int | None = None  # of what remains to report of the utterance
        self._last_active = self._due = self._fed = start
        self._last_word: Word | None = None
        self._above_noise_db = 0.0

    def feed(self, samples: Samples) -> list[Percept]:
        self._waiting = np.concatenate([self._waiting, samples])
        return self._drain() if self._knows_room or len(self._waiting) >= _LOOK_AHEAD else []

    def finish(self) -> list[Percept]:
        """Judges to the very end, even in the middle of a word."""
        end = self._now + len(self._waiting)
        percepts = self._drain()
        if self._onset is not None:
            if self._fed == self._window_start:  # the window has only just slid on
                self._feed_engine()
            percepts += self._close()
        return [*percepts, *self._sounds.finish(), Mark(end, end, last=True)]

    def _drain(self) -> list[Percept]:
        whole = len(self._waiting) // FRAME * FRAME
        frames = list(self._waiting[:whole].reshape(-1, FRAME))
        self._waiting = self._waiting[whole:]
        if not self._knows_room:
            self._activity.learn_room(frames[: _LOOK_AHEAD // FRAME])
            self._knows_room = True
        return [percept for frame in frames for percept in self._hear(frame)]

    def _hear(self, frame: Samples) -> list[Percept]:
        self._frames.append(frame)
        self._now += FRAME
        percepts: list[Percept] = list(self._sounds.feed(frame))
        self._active.append(self._activity.is_active(frame, speaking=self._onset is not None))
        if self._active[-1]:
            self._last_active, self._above_noise_db = self._now, round(self._activity.peak_above_noise_db(), 1)
            if self._onset is None:
                self._open()
        if self._onset is None:
            del self._frames[:-_KEPT_FRAMES]
        else:
            percepts += self._follow_utterance(self._onset)
        if self._now - self._marked >= _MARK_EVERY:
            self._marked = self._now
            until = self._now - self._activity.unconfirmed_frames() * FRAME if self._onset is None else self._onset
            self._promised = max(self._promised, min(until, self._sounds.heard_until))
            percepts.append(Mark(self._promised, self._now))
        return percepts

    def _open(self) -> None:
        earliest = max(self._promised, self._reported)
        frames = max(1, min(self._activity.unconfirmed_frames(), (self._now - earliest) // FRAME))
        for back in range(1, frames + 1):
            self._active[-back] = True
        self._onset = self._now - frames * FRAME
        self._due = self._onset + FRAME + self._pace.first_window
        self._begin(max(self._onset - _PRE_ROLL, self._reported))

    def _follow_utterance(self, onset: int) -> list[Speech]:
        quiet = self._now - self._last_active
        if quiet <= _TAIL:
            self._feed_engine()
        if quiet >= self._pause:
            return self._close()
        if quiet == _TAIL and self._last_active - onset <= _SHORT_UTTERANCE and self._voice():
            self._engine.anticipate()
        elif quiet == 0 and self._now >= self._due:
            return self._report_settled(onset)
        return []

    def _close(self) -> list[Speech]:
        assert self._onset is not None
        words = self._recognise()
        start, end, continued = self._onset, self._last_active, self._onset <= self._reported and self._last_word
        self._onset = self._last_word = None
        self._reported = end + _TAIL if words else self._reported
        if not words and not continued and end - start < _SHORTEST_SOUND:
            return []
        return [Speech(min([start, *(word.start for word in words[:1])]), max(start, end), self._now, words)]

    def _report_settled(self, onset: int) -> list[Speech]:
        """Gives out the words that more audio will not change, and slides the window on."""
        heard, pace = self._recognise(), self._pace
        # Words that can wait do, for a window that hears their whole phrase: all of them, if this one is short.
        wait = pace.longest_wait if self._now - self._window_start > SHORT_STRETCH else _LONGEST_WINDOW
        steady = tuple(word for word in heard if word.end <= self._now - pace.unsettled)
        ripe = [at for at, word in enumerate(steady) if self._cannot_wait(word) or word.end <= self._now - wait]
        settled = steady[: ripe[-1] + 1] if ripe else ()
        if any(word.calibrated and self._may_be_watched(word) for word in settled):
            settled = steady  # "oui, mais tu" tells the judge who spoke
        end = max(settled[-1].end if settled else onset, self._now - wait - pace.step * bool(heard))
        pressing = any(self._may_be_watched(word) for word in heard[len(settled) :])
        self._due = self._now + (pace.second_look if pressing else pace.step)
        if end <= onset:
            self._begin(self._window_start)
            return []
        self._last_word = settled[-1] if settled else self._last_word
        self._onset = self._reported = end
        # Shown the end of one sentence, Whisper is apt to pass over the next.
        at_a_stop = bool(settled) and settled[-1].end == end and settled[-1].ending in (".", "?")
        self._begin(self._quietest(end, *(_AROUND_A_STOP if at_a_stop else (-pace.context, -_LEAST_CONTEXT))))
        return [Speech(min([onset, *(word.start for word in settled[:1])]), end, self._now, settled, paused=False)]

    def _cannot_wait(self, word: Word) -> bool:
        return word.ending in (".", "?") or self._may_be_watched(word)

    def _may_be_watched(self, word: Word) -> bool:
        watched = any(word.text in spellings for spellings in self._expectation.watched)
        return watched or any(rival.probability > _LIKELY for rival in word.rivals)

    def _quietest(self, position: int, earliest: int, latest: int) -> int:
        """Where a window is least likely to start by cutting a word, within these offsets from `position`."""
        first, last = ((position + offset - self._window_start) // FRAME for offset in (earliest, latest))
        if first <= 0:
            return self._window_start
        powers = [float(np.mean(to_floats(frame) ** 2)) for frame in self._frames[first:last]]
        return self._window_start + (first + int(np.argmin(powers))) * FRAME

    @property
    def _window_start(self) -> int:
        return self._now - len(self._frames) * FRAME

    def _begin(self, start: int) -> None:
        del self._frames[: max(0, start - self._window_start) // FRAME]
        self._fed = self._window_start
        self._engine.begin(self._expectation)

    def _feed_engine(self) -> None:
        self._engine.feed(np.concatenate(self._frames[(self._fed - self._window_start) // FRAME :]))
        self._fed = self._now

    def _voice(self) -> VoiceTrack | None:
        """None for a clap, a card or a bell: the recogniser would only invent words for it."""
        assert self._onset is not None
        if self._last_active - self._onset < _SHORTEST_SOUND and self._last_word is None:
            return None
        voice = track_voice(to_floats(np.concatenate(self._frames)))
        whispered = self._activity.likeness >= _WHISPER_LIKENESS
        return voice if whispered or voice.longest_voicing() >= _SHORTEST_VOICING else None

    def _recognise(self) -> tuple[Word, ...]:
        """The window's words that have not been given out yet, on the stream's clock."""
        if (voice := self._voice()) is None:
            return ()
        origin = self._window_start
        words: list[Word] = []
        heard = self._engine.finish()
        if self._last_active < self._now:
            heard = self._with_dropped_answer(heard)
        for word in self._unreported([self._on_the_clock(word) for word in heard]):
            start = max(word.start, self._promised, words[-1].end if words else self._reported)
            end = max(word.end, start + FRAME)
            timbre = voice.timbre(start - origin, end - origin)
            words.append(replace(word, start=start, end=end, timbre=timbre, above_noise_db=self._above_noise_db))
        return tuple(words)

    def _with_dropped_answer(self, words: tuple[Word, ...]) -> tuple[Word, ...]:
        """Parakeet passes over a short answer that follows a sentence closely. What follows a gap is heard afresh."""
        if not words or not words[-1].calibrated:
            return words
        active, last = bytes(self._active)[-len(self._frames) :], words[-1]
        first = len(self._frames) - len(active)
        for gap in _GAP.finditer(active):
            before, after = (sum(part) * FRAME for part in (active[: gap.start()], active[gap.end() :]))
            resumes = (first + gap.end()) * FRAME
            unheard = resumes > last.start + _DRIFT and resumes + after // 2 >= last.end - _WORD_OVERHANG
            if unheard and before >= _SHORTEST_SENTENCE and after >= _SHORTEST_SOUND:
                at = max((first + gap.start()) * FRAME, resumes - _PRE_ROLL)
                self._engine.begin(self._expectation)
                self._engine.feed(np.concatenate(self._frames[at // FRAME :]))
                later = [replace(word, start=word.start + at, end=word.end + at) for word in self._engine.finish()]
                if later and not last.text.endswith(later[-1].text):
                    return (*words[:-1], replace(last, end=min(last.end, at)), *later)
                break
        return words

    def _on_the_clock(self, word: Word) -> Word:
        """Engines count a pause as part of a word, and the judges need to see it."""
        start, end = self._window_start + word.start, self._window_start + word.end
        first = self._now - len(self._active) * FRAME
        frames = range(max(0, (start - first) // FRAME), min(len(self._active), -((first - end) // FRAME)))
        if active := [first + frame * FRAME for frame in frames if self._active[frame]]:
            return replace(word, start=max(start, active[0]), end=min(end, active[-1] + FRAME))
        return replace(word, start=min(start, self._last_active - FRAME), end=min(end, self._last_active))

    def _unreported(self, words: list[Word]) -> list[Word]:
        """Those after the last word given out: found by its text if it was heard again, or else by the time."""
        if (last := self._last_word) and self._window_start < (last.start + last.end) // 2:
            drifts = {at: abs(word.start - last.start) for at, word in enumerate(words) if word.text == last.text}
            if drifts and min(drifts.values()) < _DRIFT:
                return words[min(drifts, key=lambda at: drifts[at]) + 1 :]
        return [
            word
            for word in words
            if (word.start + word.end) // 2 >= self._reported
            and not (last and word.text == last.text and word.start < self._reported)
        ]
