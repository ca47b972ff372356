"""Spoken orders across a table: how many are understood, and what an hour of mere talk sets off."""

from collections import Counter
from pathlib import Path

import numpy as np

from bench.conditions import at_a_table, at_unit_level
from bench.corpus import Corpus
from bench.games.casts import speakers_of
from bench.games.heard import kept, percepts_of
from fixtures.audio.maker.voices import say_together
from referee.core.clock import RATE, to_samples, to_seconds
from referee.core.game import Order
from referee.core.thresholds import Thresholds
from referee.games.registry import GAMES
from referee.games.yesno.rules.events import CardOpened
from referee.languages.fr import FRENCH
from referee.session.orders.spotter import UNCLEAR, OrderSpotter
from referee.session.pipeline import to_events

_PLAYERS = ["Ana", "Luc", "Zoé"]
_SETUPS = {"bundled cards": {"decks": ["child", "adult"]}, "own cards": {"own_cards": True}}
_BETWEEN_ORDERS = to_samples(2.5)
_TALK_SETS = ("clean", "acted", "sentence", "phrase", "crowd", "word")
_BETWEEN_TURNS_S = (0.1, 1.5)
_SCENE = to_samples(300)  # then the room and its noise change


def report_orders(group: str, folder: Path, errors: bool) -> None:
    """Each voice gives each order once, in one of its wordings."""
    outcomes = Counter()
    speakers = [speaker for kind in speakers_of(group).values() for speaker in kind]
    for number, speaker in enumerate(speakers):
        texts = {name: ways[number % len(ways)] for name, ways in FRENCH.order_words.orders.items()}
        lines = say_together(speaker.voice, [f"Arbitre, {text} !" for text in texts.values()])
        parts = [np.pad(line, (_BETWEEN_ORDERS, 0)) for line in lines]
        audio = at_a_table(np.pad(np.concatenate(parts), (0, _BETWEEN_ORDERS)), Corpus(), number)
        percepts = _heard(folder / f"orders-{group}-{number}.pickle", audio)
        orders, ends = _orders_in(percepts), np.cumsum([len(part) for part in parts])
        for (name, text), line, end in zip(texts.items(), lines, ends, strict=True):
            start = end - len(line)
            taken = [order.name for order in orders if order.start < end and start < order.end]
            outcomes["understood" if taken == [name] else "taken for another" if taken else "missed"] += 1
            if errors and taken != [name]:
                words = (word for each in percepts for word in getattr(each, "words", ()))
                heard = " ".join(word.text for word in words if word.start < end and start < word.end)
                print(f"{speaker.voice.timbre}: {text}: heard as {heard!r}")
    print(f"{outcomes.total()} orders: {dict(outcomes)}")


def report_talk(folder: Path, errors: bool) -> None:
    """Real speech of every kind, one speaker after another, while a game waits for its first card."""
    corpus, counts, samples = Corpus(), Counter(), 0
    for number, scene in enumerate(_scenes_of_talk(corpus)):
        percepts = _heard(folder / f"talk-{number}.pickle", at_a_table(scene, corpus, number))
        samples += len(scene)
        found = {"orders taken": [order.start for order in _orders_in(percepts)]}
        found |= {f"cards opened, with {name}": _openings(percepts, setup) for name, setup in _SETUPS.items()}
        for name, times in found.items():
            counts[name] += len(times)
            if errors and times:
                print(f"scene {number}: {name}: at {[round(to_seconds(at), 1) for at in times]} s")
    print(f"{samples / RATE / 60:.0f} minutes of talk: {dict(counts)}")


def _scenes_of_talk(corpus):
    chance, parts = np.random.default_rng(0), []
    clips = [clip for name in _TALK_SETS for clip in corpus.clips(name)]
    for index in chance.permutation(len(clips)):
        parts += [at_unit_level(clips[index].audio()), np.zeros(to_samples(chance.uniform(*_BETWEEN_TURNS_S)))]
        if sum(map(len, parts)) >= _SCENE:
            yield np.concatenate(parts)
            parts = []
    if parts:
        yield np.concatenate(parts)


def _heard(path: Path, audio: np.ndarray) -> list:
    return kept(path, lambda: percepts_of((audio.clip(-1, 1) * 32767).astype(np.int16)))


def _orders_in(percepts) -> list[Order]:
    spotter = OrderSpotter(FRENCH.order_words)
    heard = (each for percept in percepts for each in spotter.hear(percept))
    return [each for each in heard if isinstance(each, Order) and each.name != UNCLEAR]


def _openings(percepts, setup) -> list[int]:
    game = GAMES["yesno"]
    state = game.apply(game.initial(), game.start({"players": _PLAYERS, **setup}, 1))
    outcomes = to_events(percepts, game, game.umpire(Thresholds()), state)
    return [event.at for outcome in outcomes for event in outcome.events if isinstance(event, CardOpened)]
