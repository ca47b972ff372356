"""From the end of a spoken fault to the first sound of the bell, through real PortAudio.

The room and the speaker are recorded together, on two channels. Every fault is a real voice's "oui" or "non".
"""

import os
import subprocess

import numpy as np
import soundfile

from bench.corpus import NotMeasurableError, write_deck
from referee.core.clock import RATE, to_pcm, to_samples
from referee.games.yesno.decks.deck import read_card
from referee.games.yesno.judge.scene import Scene

_LATEST_S = 3  # a ring that comes longer after the word is not counted for it
_GAME_STARTS_WITHIN_S = 10  # a game opens the microphone before its model is loaded
_MIDDLE_OF_A_CARD_S = 5
_GOES_ON_S = 0.5  # after the word, in a real sentence
_AFTER_THE_WORD_S = 1.5  # of a spliced sentence, at least
_BEFORE_THE_WORD_S = (0.7, 2.5)
_PEAK = 0.4
_AUDIBLE = 0.02
_RINGS_APART_S = 0.5


def lone_word(contender, corpus, scratch, asked):
    words = [clip.audio() for clip in _spread(corpus.clips("word"), asked.words)]
    return _time(contender.listen(), corpus, scratch, [(word, *loud_span(word)) for word in words])


def in_a_card(contender, corpus, scratch, asked):
    """A whole game, on rounds spliced from real voices. Each ends on the word, after a question or more."""
    duets = [clip for clip in corpus.clips("duet") if clip.faults & {"oui", "non"} and clip.at[0] > _MIDDLE_OF_A_CARD_S]
    duets.sort(key=lambda clip: -clip.seconds)
    shortest = {read_card(clip.card)[0]: clip for clip in duets}  # a card is known by its first question
    duets, trials = sorted(shortest.values(), key=lambda clip: clip.seconds)[: asked.words], []
    for clip in duets:
        audio, (start, end) = clip.audio(), map(to_samples, clip.at)
        trials.append((audio, *(start + loud_span(audio[start:end]))))
    command = contender.play_in_terminal(write_deck(scratch, [clip.card for clip in duets]))
    return _time(command, corpus, scratch, trials, _GAME_STARTS_WITHIN_S)


def in_a_sentence(contender, corpus, scratch, asked):
    """Real sentences that go on after the word. No label says where it ends, so the contender's own hearing does."""
    trials = []
    for clip in corpus.clips("phrase"):
        audio = clip.audio()
        calls = contender.calls(to_pcm(np.pad(audio, (0, RATE))), Scene())
        if calls and calls[0].end + to_samples(_GOES_ON_S) < loud_span(audio)[1]:
            trials.append((audio, calls[0].start, calls[0].end))
    return _time(contender.listen(), corpus, scratch, _spread(trials, asked.words))


def cutting_in(contender, corpus, scratch, asked):
    """The word is spliced into another speaker's sentence."""
    words = _spread([clip for clip in corpus.clips("crowd") if clip.faults], asked.words)
    sentences = [audio[slice(*loud_span(audio))] for audio in (clip.audio() for clip in corpus.clips("sentence"))]
    sentences = [audio for audio in sentences if len(audio) / RATE > _BEFORE_THE_WORD_S[1] + _AFTER_THE_WORD_S]
    places = np.linspace(*_BEFORE_THE_WORD_S, len(words))
    trials = [
        spliced(word.audio(), sentences[index % len(sentences)], to_samples(places[index]))
        for index, word in enumerate(words)
    ]
    return _time(contender.listen(), corpus, scratch, trials)


def spliced(word, sentence, near):
    """The sentence with the word put in at a dip between two sounds, with no pause, and where the word lies."""
    word, reach = word[slice(*loud_span(word))], to_samples(0.1)
    at = near - reach + int(np.argmin(_power(sentence)[near - reach : near + reach]))
    after = sentence[at : at + to_samples(_AFTER_THE_WORD_S)]
    return np.concatenate([sentence[:at], word * sentence.std() / word.std(), after]), at, at + len(word)


def loud_span(audio):
    """The first and last sample within 20 dB of the loudest."""
    power = _power(audio)
    return np.flatnonzero(power > power.max() / 100)[[0, -1]]


def ring_times(speaker, rate):
    sounding = np.flatnonzero(np.abs(speaker) > _AUDIBLE) / rate
    return sounding[np.diff(sounding, prepend=-np.inf) > _RINGS_APART_S]


def delays_of(spans, rings):
    firsts = ((end, rings[(start < rings) & (rings < end + _LATEST_S)]) for start, end in spans)
    return [float(own[0] - end) for end, own in firsts if len(own)]


def _time(command, corpus, scratch, trials, lead_s=1):
    """Each trial is some audio, with the first and last sample of its fault."""
    room, spans = _in_a_quiet_room(trials, lead_s)
    soundfile.write(scratch / "room.wav", room, RATE, "PCM_16")
    done = subprocess.run(
        corpus.with_microphone(scratch / "room.wav", command),
        env=os.environ | {"TAPE": str(scratch / "both.wav"), "TAIL_S": "0"},
        capture_output=True,
        encoding="utf-8",
    )
    if not (scratch / "both.wav").is_file():
        raise NotMeasurableError(done.stderr.strip())
    both, rate = soundfile.read(scratch / "both.wav")
    rings = ring_times(both[:, 1], rate) - (_first_loud_s(both[:, 0], rate) - _first_loud_s(room, RATE))
    delays = delays_of(spans, rings)
    # Two rings that overlap sound as one, so the printed calls count too.
    printed = sum(line.startswith("{") and '"late": true' not in line for line in done.stdout.splitlines())
    figures = {"words rung": (len(delays), len(spans)), "other rings": max(len(rings), printed) - len(delays)}
    for name, rank in (("median", 50), ("95th percentile", 95)) if delays else ():
        figures[f"{name}, s"] = round(float(np.percentile(delays, rank)), 3)
    return figures | {"each, s": [round(delay, 2) for delay in delays]}


def _in_a_quiet_room(trials, lead_s):
    parts, spans = [np.zeros(to_samples(lead_s))], []
    for audio, start, end in trials:
        at = sum(map(len, parts))
        spans.append(((at + start) / RATE, (at + end) / RATE))
        room_for_the_ring = max(0, end + to_samples(_LATEST_S + _RINGS_APART_S) - len(audio))
        parts.append(np.pad(audio * _PEAK / np.abs(audio).max(), (0, room_for_the_ring)))
    room = np.concatenate(parts)
    return room + np.random.default_rng(0).normal(0, 3e-4, len(room)), spans


def _spread(clips, count):
    return clips[:: max(1, len(clips) // count)][:count]


def _power(audio):
    return np.convolve(audio**2, np.ones(RATE // 100), "same")


def _first_loud_s(audio, rate):
    return np.argmax(np.abs(audio) > 0.1) / rate
