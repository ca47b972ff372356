"""Where a game of Ni oui ni non stands, and what the rule book says of it."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal

from referee.core.game import Chapter
from referee.games.yesno.decks.deck import Deck
from referee.games.yesno.follow.speakers.known_voices import CardVoices, Timbres, Voiceprint
from referee.games.yesno.judge.findings import Asking, Misreading
from referee.games.yesno.rules.events import (
    Asked,
    CardOpened,
    Noted,
    RaceOpened,
    ReadingHeard,
    Ruled,
    Status,
    VoicesAlike,
)
from referee.games.yesno.rules.rota import Rota
from referee.games.yesno.rules.setup import ADULT_DECK, CHILD_DECK, Setup
from referee.games.yesno.rules.track import DRING


@dataclass(frozen=True, slots=True)
class Reading:
    """A card from its opening on."""

    opened: CardOpened
    question: int = 0
    asked: tuple[Asking, ...] = ()
    answer: str = ""
    answers: int = 0
    deadline: int | None = None
    out: frozenset[int] = frozenset()
    misreadings: tuple[Misreading, ...] = ()
    race: RaceOpened | None = None
    ask: Asked | None = None
    ending: Ruled | None = None
    faultless_ending: Ruled | None = None  # which comes back if the faults found since are overturned
    caught: tuple[Ruled, ...] = ()  # the faults that have ended it, overturned or not
    redeemable: Ruled | None = None  # a mistaken ring, until the reading moves on from its answer

    @property
    def title(self) -> str:
        return self.opened.text.title if self.opened.text else ""

    @property
    def questions(self) -> tuple[str, ...] | None:
        return self.opened.text.questions if self.opened.text else None

    def text_of(self, question: int) -> str:
        if self.questions:
            return self.questions[min(question, len(self.questions) - 1)]
        return next((each.text for each in reversed(self.asked) if each.question == question), "")

    def asked_by(self, position: int) -> Asking | None:
        """The question that a word spoken at `position` answers."""
        return next((each for each in reversed(self.asked) if each.start <= position), None)

    @property
    def is_lost(self) -> bool:
        """To a fault, though it may not be known yet who rang for it."""
        return self.is_rung or self.asks_who_caught

    @property
    def is_rung(self) -> bool:
        return self.race is not None or (self.ending is not None and self.ending.kind == "fault")

    @property
    def is_redeemed(self) -> bool:
        """It went to a player who was out, which only a nod on the answer that they rang for can bring about."""
        return self.ending is not None and self.ending.kind == "fault" and self.ending.seat in self.out

    @property
    def asks_who_caught(self) -> bool:
        return self.ask is not None and self.ask.kind == "who" and self.ask.moment is not None

    @property
    def may_ring(self) -> tuple[int, ...]:
        """N15 and N16: those with the right who are not out; failing them the reader; failing the reader nobody."""
        for seats in (self.opened.rights, () if self.in_class else (self.opened.reader,)):
            if left := tuple(seat for seat in seats if seat is not None and seat not in self.out):
                return left
        return ()

    @property
    def in_class(self) -> bool:
        return bool(self.opened.pawns)

    @property
    def ringers(self) -> tuple[int, ...]:
        """Of those who may ring, one for each pawn."""
        if not self.in_class:
            return self.may_ring
        by_pawn = {self.opened.pawns[seat]: seat for seat in reversed(self.may_ring)}
        return tuple(by_pawn[pawn] for pawn in sorted(by_pawn))

    @property
    def default_ringer(self) -> int | None:
        """Who gains from a fault that nobody rang. In a class, nobody does (N45)."""
        return None if self.in_class else next(iter(self.may_ring), None)


@dataclass(frozen=True, slots=True)
class Board:
    """All that an undo puts back."""

    squares: tuple[int, ...] = ()
    reader: int = 0  # whose turn it is, as in `CardOpened.turn`
    piles: tuple[Deck, ...] = ()
    chosen_deck: str | None = None
    chosen_answerer: int | None = None
    card: Reading | None = None
    played: tuple[Reading, ...] = ()
    standing: tuple[Ruled, ...] = ()  # the rulings that make the score, in the order of play
    ruling: Ruled | None = None  # the last one, until play has moved on
    winner: int | None = None  # in a class, the first of them
    rota: Rota | None = None  # of a class


@dataclass(frozen=True, slots=True)
class Checkpoint:
    """The game just before something that can be undone."""

    board: Board
    moment: int | None = None
    status: Status | None = None  # which that moment takes after the undo


@dataclass(frozen=True, slots=True)
class State:
    setup: Setup = field(default_factory=Setup)
    board: Board = field(default_factory=Board)
    history: tuple[Checkpoint, ...] = ()
    # What was said stays said: an undo leaves these.
    moments: tuple[Noted, ...] = ()  # indexed by `Noted.moment`, each with its present status
    unrung: frozenset[int] = frozenset()  # N20: faults that nobody rang in a race cost nothing, even upheld
    chapters: tuple[Chapter, ...] = ()
    unopened: ReadingHeard | None = None  # while the table is asked about it
    openings: int = 0
    rulings: int = 0
    voices: tuple[Timbres, ...] = ()
    voiceprints: tuple[Voiceprint, ...] = field(default=(), repr=False, compare=False)
    alike: tuple[VoicesAlike, ...] = ()

    @property
    def phase(self) -> Literal["between", "reading", "race", "asking", "over"]:
        card = self.board.card
        if self.board.winner is not None:
            return "over"
        if card is None:
            return "between"
        return "asking" if card.ask else "race" if card.race else "reading"

    @property
    def winners(self) -> tuple[int, ...]:
        """A seat for each pawn that has won."""
        if self.board.winner is None:
            return ()
        return self.leaders if self.board.rota else (self.board.winner,)

    @property
    def leaders(self) -> tuple[int, ...]:
        """N43. A pawn that is away and has never moved does not share a win."""
        squares, rota, pawns = self.board.squares, self.board.rota, self.setup.pawns
        assert rota is not None
        here, best = {pawns[seat] for seat in rota.present}, max(squares)
        return tuple(seat for seat in self.setup.pawn_seats if squares[seat] == best and (best or pawns[seat] in here))

    def voices_of(self, card: CardOpened) -> CardVoices:
        if not self.voices:
            return CardVoices()
        return CardVoices(() if card.reader is None else self.voices[card.reader], self.voices[card.answerer])

    @property
    def run(self) -> int:
        """N32: the questions that a lone player has got through, up to the first fault that stands."""
        count = 0
        for card in filter(None, (*self.board.played, self.board.card)):
            if faults := self.faults_on(card.opened.id):
                return count + min(self.moments[moment].question for moment in faults)
            count += card.question + (card.ending is not None and card.ending.kind != "passed")
        return count

    @property
    def shown_question(self) -> int:
        """The judge reaches a question only as it is read, and the reader has to be shown it before that."""
        card = self.board.card
        if card is None:
            return 0
        followed = self.phase == "reading" and not self.setup.answers_only and not card.opened.aloud
        answered = bool(card.answer) and card.deadline is None
        return card.question + (followed and answered and card.question + 1 < len(card.questions or ()))

    def on_dring(self, seat: int) -> bool:
        rules = self.setup.rules
        return not (rules.travel or self.setup.classroom) and rules.track[self.board.squares[seat]] == DRING

    def reading(self, card: int) -> Reading | None:
        """The open or played card with this id. One whose opening was undone is no longer there."""
        cards = (self.board.card, *reversed(self.board.played))
        return next((each for each in cards if each and each.opened.id == card), None)

    def faults_on(self, card: int) -> tuple[int, ...]:
        """The moments for which this card is lost to its answerer."""
        return tuple(
            noted.moment
            for noted in self.moments
            if noted.card == card and noted.status in ("called", "upheld", "added") and noted.moment not in self.unrung
        )

    @property
    def answerer_choices(self) -> tuple[int, ...]:
        """N7: the reader picks only when every other player is on DRING."""
        others = self._from_readers_right
        return others if self.setup.has_a_reader and len(others) > 1 and all(map(self.on_dring, others)) else ()

    @property
    def next_reader(self) -> int | None:
        """N41: in a class with no fixed reader, whoever comes before the answerer on the list."""
        setup, rota = self.setup, self.board.rota
        if rota and setup.classroom and not (setup.classroom.teacher_reads or setup.read_aloud):
            present = (seat for seat in self._from_readers_right if seat not in rota.absent)
            return min(present, key=lambda seat: setup.players[seat].non_reader)
        return self.board.reader if setup.has_a_reader else None

    @property
    def turns_ahead(self) -> Iterator[int]:
        """Whose turn it is, then whose it will be if nothing changes. In a class, to the game's end."""
        rota, card = self.board.rota, self.board.card
        seat = card.opened.turn if card else self.board.reader
        while True:
            yield seat
            if rota and (rota := rota.after_card(seat)).is_over:
                return
            seat = rota.answerer if rota else (seat + 1) % len(self.setup.players)

    @property
    def next_is_aloud(self) -> bool:
        return self.setup.is_read_aloud(self.board.reader)

    @property
    def next_answerer(self) -> int:
        """N7, N8, N19 and N34."""
        if not self.setup.has_a_reader:
            return self.board.reader
        others, chosen = self._from_readers_right, self.board.chosen_answerer
        if chosen is not None and chosen in self.answerer_choices:
            return chosen
        return next((seat for seat in others if not self.on_dring(seat)), others[0])

    @property
    def next_rights(self) -> tuple[int, ...]:
        """N13, N14, N19, N34, N45 and N46."""
        reader, answerer = self.board.reader, self.next_answerer
        if rota := self.board.rota:
            rivals = (seat for seat in sorted(rota.present) if rota.pawns[seat] != rota.pawns[answerer])
            return tuple(rivals) if self.setup.rules.mode == "race" else ()
        seats = tuple(seat for seat in (*reversed(self._from_readers_right), reader) if seat != answerer)
        if self.setup.rules.travel or not self.setup.has_a_reader:
            return seats
        return tuple(filter(self.on_dring, seats)) or (reader,)

    @property
    def offered_pile(self) -> Deck | None:
        """N4 and N5. None when the players read their own cards."""
        piles = self.board.piles
        if self.board.chosen_deck is not None:
            return next(pile for pile in piles if pile.name == self.board.chosen_deck)
        if self.setup.own_cards and not self.next_is_aloud:
            return None
        for_child = any(self.setup.players[seat].child for seat in (self.board.reader, self.next_answerer))
        suitable = [pile for pile in piles if pile.name != (ADULT_DECK if for_child else CHILD_DECK)]
        return min(suitable or piles, key=self._wear)

    def _wear(self, pile: Deck) -> tuple[int, int]:
        """Decks take turns, but one that has been read through waits for the others."""
        played = sum(card.opened.deck == pile.name for card in self.board.played)
        return played // len(pile.cards), played

    @property
    def _from_readers_right(self) -> tuple[int, ...]:
        count = len(self.setup.players)
        return tuple((self.board.reader - step) % count for step in range(1, count))
