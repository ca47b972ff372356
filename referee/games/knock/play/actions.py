"""Keys and taps. Each is checked here, and refused with its reason."""

from collections.abc import Callable

from referee.core import values
from referee.core.errors import InputError
from referee.core.game import Action
from referee.games.knock.play import corrections, counting, dealt, disputes
from referee.games.knock.play.announcements import Announcements
from referee.games.knock.play.knocks import KnockWatch, open_doubt
from referee.games.knock.play.open_actions import acts_for, knocks_now, movers, require_phase
from referee.games.knock.play.questions import question
from referee.games.knock.play.rulings import Rulings
from referee.games.knock.rules import consequences
from referee.games.knock.rules.events import Announcement, Held, Reviewed
from referee.games.knock.rules.moves import Named, Passed, WentOut
from referee.games.knock.rules.state import State
from referee.games.knock.written import read_card, read_cards, read_suit
from referee.languages.card_words import CardWords


class Actions:
    def __init__(self, rulings: Rulings, knocks: KnockWatch, action: Action, card_words: CardWords) -> None:
        self._rulings, self._knocks, self._action, self._card_words = rulings, knocks, action, card_words
        self._details, self._at = action.details, action.at
        self._announcements = Announcements(rulings, knocks)
        last = len(rulings.state.setup.players) - 1
        self._seat = None if action.seat is None else values.whole("seat", action.seat, 0, last)

    @property
    def _state(self) -> State:
        return self._rulings.state

    def perform(self) -> None:
        rulings, details = self._rulings, self._details
        known: dict[str, Callable[[], None]] = {
            "play": self._play,
            "draw": self._draw,
            "pass": self._pass,
            "suit": lambda: self._name_suit(details.get("suit")),
            "knock": self._knock,
            "deal": self._deal,
            "count": self._count,
            "counter": self._counter,
            "out": self._out,
            "decide": self._decide,
            "allow": self._allow,
            "correct": self._correct,
            "adjust": self._adjust,
            "score": self._score,
            "uphold": lambda: disputes.review(rulings, disputes.moment_of(self._state, details), upheld=True),
            "overturn": lambda: disputes.review(rulings, disputes.moment_of(self._state, details), upheld=False),
            "missed": lambda: disputes.missed(rulings, details),
        }
        name = values.one_of("action", self._action.name, known)
        require_phase(self._state, name)
        known[name]()
        self._announcements.carry_on()

    def _require_turn(self, *seats: int) -> int:
        if acts_for(self._state, self._seat, *seats):
            return seats[0] if self._seat is None else self._seat
        name = self._state.setup.players[seats[0]]
        if self._seat is None:
            raise InputError(f"{name} joue sur son téléphone.", f"{name} plays on their phone.")
        raise InputError(f"C'est à {name}.", f"It is {name}'s turn.")

    def _mover(self) -> int:
        position = self._state.position
        if self._state.setup.dealt and position.naming is not None:
            name = self._state.setup.players[position.naming]
            raise InputError(f"{name} doit d'abord demander une couleur.", f"{name} must name a suit first.")
        return self._require_turn(*movers(self._state))

    def _play(self) -> None:
        card = read_card(self._details.get("card"), self._card_words)
        seat = 0 if self._state.phase == "between" else self._mover()  # between rounds, the card is turned up
        if self._state.setup.dealt:
            dealt.play(self._rulings, self._knocks, seat, card, self._at)
        else:
            self._announcements.take(Announcement("card", self._at, self._at, (card,), seat=self._seat))

    def _draw(self) -> None:
        seat = self._mover()
        if self._state.setup.dealt:
            dealt.draw(self._rulings, self._knocks, seat, self._at)
        else:
            self._require_turn(self._state.position.passed().turn)
            self._announcements.take(Announcement("draw", self._at, self._at))

    def _pass(self) -> None:
        self._mover()
        seat = self._require_turn(self._state.position.turn)
        if not self._state.position.drew:
            raise InputError("Il faut piocher avant de passer.", "Draw before you pass.")
        self._rulings.enter(Passed(self._at, seat))

    def _name_suit(self, suit: object) -> None:
        naming = self._state.position.naming
        if naming is None:
            raise InputError("On demande une couleur en jouant un valet.", "A suit is named with a jack.")
        self._rulings.enter(Named(self._at, self._require_turn(naming), read_suit(suit, self._card_words)))

    def _knock(self) -> None:
        if not knocks_now(self._state, self._seat):
            raise InputError(
                "On toque une fois, en jouant son avant-dernière carte, avant que quelqu'un d'autre ne joue.",
                "Knock once, as you play your last card but one, before anyone else acts.",
            )
        self._announcements.take(Announcement("knock_key", self._at, self._at, seat=self._seat))

    def _deal(self) -> None:
        self._rulings.open_round(consequences.deal(len(self._state.setup.players), self._at, self._rulings.seed))

    def _count(self) -> None:
        """Add `cards` to a hand being counted, or start it `afresh`. With `done`, the hand is or is not complete."""
        seat = self._state.round.counter if self._seat is None else self._seat
        assert seat is not None
        done = None if self._details.get("done") is None else values.switch("done", self._details["done"])
        cards = read_cards(self._details.get("cards", ""), self._card_words)
        if self._details.get("typed"):
            done = counting.is_whole_list(self._state, seat, cards)
        counting.add(self._rulings, seat, cards, done, afresh=bool(self._details.get("afresh")))

    def _counter(self) -> None:
        counting.turn_to(self._rulings, self._named_seat())

    def _out(self) -> None:
        move = WentOut(self._at, self._named_seat())
        self._rulings.add(Held(()))
        if self._state.phase == "between":
            self._rulings.open_round(move)
        else:
            self._rulings.enter(move)

    def _named_seat(self) -> int:
        return values.whole("seat", self._details.get("seat"), 0, len(self._state.setup.players) - 1)

    def _decide(self) -> None:
        asked = question(self._state)
        if asked is None:
            raise InputError("L'arbitre ne demande rien.", "The referee is not asking anything.")
        choice = values.one_of("choice", str(self._details.get("choice")), [each.id for each in asked.choices])
        if asked.kind == "suit":
            self._name_suit(choice)
        elif asked.kind == "knock":
            doubt = open_doubt(self._state)
            assert doubt is not None
            disputes.rule_on_knock(self._rulings, self._state.round.moves.index(doubt), made=choice == "yes")
        else:
            self._announcements.decide(-1 if choice == "none" else int(choice))

    def _allow(self) -> None:
        """The card that was just refused stands after all."""
        refused = self._state.board.refused
        if refused is None or refused.card is None:
            raise InputError("Aucune carte ne vient d'être refusée.", "No card has just been refused.")
        self._rulings.add(Reviewed(refused.moment, "overturned"))
        self._announcements.put_down(refused.seat, refused.card, refused.call.start, refused.call.end)

    def _correct(self) -> None:
        self._require_round()
        corrections.correct_entry(self._rulings, self._details, self._card_words)

    def _adjust(self) -> None:
        corrections.adjust(self._rulings, self._details)

    def _score(self) -> None:
        self._require_round()
        corrections.correct_score(self._rulings, self._details, self._card_words)

    def _require_round(self) -> None:
        if not self._state.board.rounds:
            raise InputError("Il n'y a encore rien à corriger.", "There is nothing to correct yet.")
