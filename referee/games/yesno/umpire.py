"""Joins the judges to the rules: opens a card when its reading starts, and sees it to its end."""

from collections import deque
from collections.abc import Callable, Sequence

from referee.core.clock import to_samples
from referee.core.events import Mark, Percept, Speech, part_from
from referee.core.game import Action, Event, Order
from referee.core.lines import Line, Recital
from referee.core.thresholds import Thresholds
from referee.games.yesno import actions, orders
from referee.games.yesno.aloud.script import Script
from referee.games.yesno.card_umpire import CardUmpire
from referee.games.yesno.follow.speakers.table_voices import TableVoices
from referee.games.yesno.opening.card_finder import CardFinder, Found
from referee.games.yesno.rules.events import CardOpened, Pressed, ReadingHeard, Resumed, Ruled, Undone
from referee.games.yesno.rules.rulings import Rulings
from referee.games.yesno.rules.state import State
from referee.languages.lexicon import Lexicon
from referee.languages.orders import OrderWords
from referee.languages.voice import VoiceWords

_RECENT_PERCEPTS = 600  # most are marks: about a minute
_UNANSWERED = to_samples(15)  # a table that ignores "shall I open the card?" for so long was only talking
_STILL_READING = to_samples(2)


class YesNoUmpire:
    def __init__(
        self,
        thresholds: Thresholds,
        lexicon: Lexicon,
        order_words: OrderWords | None = None,
        voice_words: VoiceWords | None = None,
    ) -> None:
        self.voice_words = voice_words
        self._script = Script(voice_words, lexicon.spelling) if voice_words else None
        self.order_words = order_words
        self._thresholds, self._lexicon = thresholds, lexicon
        self._now = 0
        self._heard_until = 0
        self._recent: deque[Percept] = deque(maxlen=_RECENT_PERCEPTS)
        self._card_umpire: CardUmpire | None = None
        self._finder: CardFinder | None = None
        self._find_from = 0
        self._voices = TableVoices()
        self._is_primed = False

    def hear(self, state: State, percept: Percept) -> Sequence[Event]:
        self._now = max(self._now, percept.decided if isinstance(percept, Speech | Mark) else percept.end)
        self._recent.append(percept)
        if self._script:
            self._script.hear(percept)
        if isinstance(percept, Speech) and percept.words and percept.words[0].voiceprint and not self._is_primed:
            self._voices.prime(state.voiceprints, like=percept.words[0])
            self._is_primed = True
        if isinstance(percept, Mark):
            self._heard_until = max(self._heard_until, percept.until)
        rulings = Rulings(state, self._now)
        unheard = deque([percept])
        while unheard and rulings.state.phase != "over":
            percept = unheard.popleft()
            if _is_read_out(rulings.state):
                unheard.extendleft(reversed(self._find_card(rulings, percept)))
                continue
            card_umpire = self._umpire_of(rulings.state)
            # While older percepts are heard again, no press may be ruled on ahead of them.
            card_umpire.hear(rulings, percept, 0 if unheard else self._heard_until)
            if _is_read_out(rulings.state):
                # A race or a last chance to ring takes seconds, in which the next card may have begun.
                self._listen_for_a_card(card_umpire.over_at)
                unheard = deque(self._recent)
        return rulings.events

    def act(self, state: State, action: Action) -> Sequence[Event]:
        actions.check_sender(state, action)
        self._now = max(self._now, action.at)
        rulings = Rulings(state, self._now, afterwards=bool(action.details.get("afterwards")))
        if action.name == "ring":
            seat = actions.seat_of(state, action.seat)
            if state.board.card:  # N20: a press after the card has ended costs nothing
                self._umpire_of(state).presses.add(rulings, Pressed(seat, action.at))
        elif action.name == "close":
            actions.require(state, *actions.PHASES["close"])
            self._umpire_of(state).close(action.at)
        else:
            card_umpire = self._card_umpire if state.board.card else None
            actions.perform(rulings, action, card_umpire.presses.waiting if card_umpire else [])
            self._follow_up(state, rulings)
            if state.unopened and action.name == "decide":
                self._catch_up(rulings, state.unopened)
        return rulings.events

    def interpret(self, state: State, order: Order) -> Action:
        action = orders.action_for(state, order)
        orders.check_giver(state, action, lambda seat: self._voices.is_surely(seat, order.words))
        return action

    def lines_ahead(self, state: State) -> Sequence[str]:
        return self._script.lines_ahead(state) if self._script else ()

    def line_due(self, state: State, is_ready: Callable[[Line], bool]) -> Line | None:
        card_umpire = self._umpire_of(state) if state.board.card else None
        if self._script is None or (card_umpire and card_umpire.is_busy and state.phase == "reading"):
            return None
        return self._script.line_due(state, card_umpire.aloud if card_umpire else None, self._heard_until, is_ready)

    def should_stop(self, state: State, recital: Recital) -> bool:
        """A question stops when its card does, or goes back to another."""
        follower = self._umpire_of(state).aloud if state.phase == "reading" else None
        return recital.line.kind != "remark" and (follower is None or follower.since > recital.start)

    def spoke(self, state: State, recital: Recital) -> Sequence[Event]:
        rulings, pile = Rulings(state, self._now), state.offered_pile
        if self._script:
            self._script.spoke(state, recital)
        if recital.line.kind == "remark":
            return ()
        opens = recital.cut_at is None and recital.line.question == 0 and state.phase == "between"
        if opens and pile and state.next_is_aloud and pile.cards[0].questions[0] == recital.line.text:
            rulings.open(recital.start, pile.name, pile.cards[0])
            self._take_up_card(rulings.state, from_its_start=True)
        if rulings.state.board.card:
            self._umpire_of(rulings.state).spoke(rulings, recital)
        return rulings.events

    def _follow_up(self, before: State, rulings: Rulings) -> None:
        """Bring the judges in line with what the table has just decided."""
        card = rulings.state.board.card
        if card is None:
            if before.board.card or before.board.played != rulings.state.board.played:
                self._listen_for_a_card(self._now)
            return
        was = before.board.card
        reads_on = was is not None and was.opened == card.opened and before.phase == rulings.state.phase == "reading"
        for event in rulings.events:
            match event:
                case Undone() if reads_on:
                    pass  # only a pawn is put back: the question under way must still be followed
                case CardOpened():
                    self._take_up_card(rulings.state, from_its_start=True)
                case Resumed() | Undone() | Ruled(kind="resumed"):
                    self._umpire_of(rulings.state).resume(card.question, self._now)
                case Ruled(kind="mistake") if not self._umpire_of(rulings.state).is_ending:
                    self._umpire_of(rulings.state).resume(card.question, self._now)

    def _catch_up(self, rulings: Rulings, reading: ReadingHeard) -> None:
        """N29. What was read before the table agreed is judged, but neither the talk nor the wait since."""
        if rulings.state.board.card is None:
            self._listen_for_a_card(self._now)
            return
        card_umpire = self._umpire_of(rulings.state)
        for percept in self._recent:
            if isinstance(percept, Speech) and percept.start < reading.end:
                card_umpire.hear(rulings, percept, 0)
        if rulings.state.phase == "reading" and self._now > reading.end + _STILL_READING:
            card_umpire.resume(rulings.card.question, self._now)
        elif rulings.state.board.card is None:
            self._listen_for_a_card(self._now)

    def _umpire_of(self, state: State) -> CardUmpire:
        assert state.board.card is not None
        if self._card_umpire is None or self._card_umpire.card_id != state.board.card.opened.id:
            return self._take_up_card(state, from_its_start=False)
        return self._card_umpire

    def _take_up_card(self, state: State, *, from_its_start: bool) -> CardUmpire:
        self._card_umpire = CardUmpire(
            state, self._thresholds, self._lexicon, self._voices, self._heard_until, from_its_start=from_its_start
        )
        return self._card_umpire

    def _listen_for_a_card(self, since: int) -> None:
        self._finder, self._find_from = None, since

    def _find_card(self, rulings: Rulings, percept: Percept) -> Sequence[Percept]:
        """Open a card if this percept shows that one has begun, and return what its judge has to hear."""
        state, part = rulings.state, part_from(percept, self._find_from)
        turn = (state.board.reader + (state.board.card is not None)) % len(state.setup.players)
        if part is None or state.setup.answers_only or state.setup.is_read_aloud(turn):
            return ()
        self._finder = self._finder or CardFinder(state, self._lexicon)
        found = self._finder.hear(part)
        if isinstance(found, ReadingHeard) and state.board.card is None:
            rulings.add(found)
        elif state.unopened and self._heard_until > state.unopened.end + _UNANSWERED:
            rulings.add(Resumed(self._now))
        if not isinstance(found, Found):
            return ()
        if state.board.card:  # the table has played on without answering, and silence is no proof
            rulings.cut_short(None)
        if rulings.state.phase == "over":  # that was a class's last turn
            return ()
        rulings.open(found.at, found.deck, found.text)
        self._take_up_card(rulings.state, from_its_start=True)
        return found.percepts


def _is_read_out(state: State) -> bool:
    """Whether the next card may begin, which it may while the table is asked whether the last one was survived."""
    card = state.board.card
    return card is None or (card.ask is not None and card.ask.kind == "survived")
