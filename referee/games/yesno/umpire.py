"""Joins the judges to the rules: opens a card when its reading starts, and watches it to its end."""

from collections import deque
from collections.abc import Sequence

from referee.core.events import Mark, Percept, Speech
from referee.core.game import Action, Event
from referee.core.thresholds import Thresholds
from referee.games.yesno import actions
from referee.games.yesno.card_watch import CardWatch, part_from
from referee.games.yesno.follow.card_finder import CardFinder
from referee.games.yesno.rules.events import CardOpened, Pressed, Resumed, Ruled, Undone
from referee.games.yesno.rules.rulings import Rulings
from referee.games.yesno.rules.state import State

_RECENT_PERCEPTS = 600  # most are marks: about a minute


class YesNoUmpire:
    def __init__(self, thresholds: Thresholds) -> None:
        self._thresholds = thresholds
        self._now = 0
        self._heard_until = 0
        self._recent: deque[Percept] = deque(maxlen=_RECENT_PERCEPTS)
        self._watch: CardWatch | None = None
        self._finder: CardFinder | None = None
        self._spot_from = 0

    def hear(self, state: State, percept: Percept) -> Sequence[Event]:
        self._now = max(self._now, percept.decided if isinstance(percept, Speech | Mark) else percept.end)
        self._recent.append(percept)
        if isinstance(percept, Mark):
            self._heard_until = max(self._heard_until, percept.until)
        rulings = Rulings(state, self._now)
        unheard = deque([percept])
        while unheard and rulings.state.phase != "over":
            percept = unheard.popleft()
            if rulings.state.phase == "between":
                unheard.extendleft(reversed(self._spot(rulings, percept)))
                continue
            watch = self._watching(rulings.state)
            # While older percepts are heard again, no press may be ruled on ahead of them.
            watch.hear(rulings, percept, 0 if unheard else self._heard_until)
            if rulings.state.board.card is None:
                # A race or a last chance to ring takes seconds, in which the next card may have begun.
                self._listen_for_a_card(watch.over_at)
                unheard = deque(self._recent)
        return rulings.events

    def act(self, state: State, action: Action) -> Sequence[Event]:
        self._now = max(self._now, action.at)
        rulings = Rulings(state, self._now)
        if action.name == "ring":
            seat = actions.seat_of(state, action.seat)
            if state.board.card:  # N20: a press after the card has ended costs nothing
                self._watching(state).presses.add(rulings, Pressed(seat, action.at))
        elif action.name == "close":
            actions.require(state, "reading")
            self._watching(state).close(action.at)
        else:
            watch = self._watch if state.board.card else None
            actions.perform(rulings, action, watch.presses.waiting if watch else [])
            self._follow_up(state, rulings)
        return rulings.events

    def _follow_up(self, before: State, rulings: Rulings) -> None:
        """Bring the judges in line with what the table has just decided."""
        card = rulings.state.board.card
        if card is None:
            if before.board.card or before.board.played != rulings.state.board.played:
                self._listen_for_a_card(self._now)
            return
        for event in rulings.events:
            match event:
                case CardOpened():
                    self._watch = CardWatch(rulings.state, self._thresholds, from_its_start=True)
                case Resumed() | Undone() | Ruled(kind="resumed"):
                    self._watching(rulings.state).resume(card.question, self._now)
                case Ruled(kind="mistake"):
                    self._watching(rulings.state).resume_after_asking(card.question, self._now)

    def _watching(self, state: State) -> CardWatch:
        card = state.board.card
        assert card is not None
        if self._watch is None or self._watch.card_id != card.opened.id:
            self._watch = CardWatch(state, self._thresholds, from_its_start=False)
            if card.asked:
                self._watch.carry_on(card.question, max(self._heard_until, card.asked[-1].start))
        return self._watch

    def _listen_for_a_card(self, since: int) -> None:
        self._finder, self._spot_from = None, since

    def _spot(self, rulings: Rulings, percept: Percept) -> Sequence[Percept]:
        """Open a card if this percept shows that one has begun, and return what its judge has to hear."""
        state, part = rulings.state, part_from(percept, self._spot_from)
        if part is None or state.setup.answers_only:
            return ()
        self._finder = self._finder or CardFinder(state, self._thresholds)
        found = self._finder.hear(part)
        if found is None:
            return ()
        rulings.open(found.at, found.deck, found.text)
        self._watch = CardWatch(rulings.state, self._thresholds, from_its_start=True)
        return found.percepts
