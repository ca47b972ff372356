"""Obeys spoken orders. It stands between a game's listener and the game."""

from collections.abc import Callable
from dataclasses import replace

from referee.core.clock import Samples, to_samples
from referee.core.errors import InputError, RefereeError
from referee.core.events import LostAudio, Percept, Speech, part_from
from referee.core.game import Order
from referee.core.text import Text
from referee.hearing.listener import deafness
from referee.languages.orders import OrderWords
from referee.session.orders.spotter import UNCLEAR, OrderSpotter, ResumeSpotter, TakesOrders, order_words_of
from referee.session.running_game import RunningGame
from referee.session.snapshot import Reply

_SHOWN_FOR = to_samples(6.0)
_CHORUS = to_samples(2.0)  # two players who give one order mean it once
_PROTEST = to_samples(6.0)  # so long after an overturning, "annule" still means the fault
_RECENT_CALL = to_samples(12.0)
_LAST_WORDS = to_samples(7.0)  # what is replayed when no call is recent
_OBEYED = {
    "undo": Text("Entendu : j'annule.", "Heard: undo."),
    "replay": Text("Entendu : on réécoute.", "Heard: replay."),
    "fault": Text("Entendu : faute.", "Heard: a fault."),
    "nod": Text("Entendu : signe de tête.", "Heard: a nod."),
    "next": Text("Entendu : carte suivante.", "Heard: next card."),
    "pause": Text("Entendu : pause.", "Heard: pause."),
    "resume": Text("Entendu : on reprend.", "Heard: play goes on."),
    "yes": Text("Entendu : oui.", "Heard: yes."),
    "no": Text("Entendu : non.", "Heard: no."),
    "decide": Text("Entendu : c'est noté.", "Heard: noted."),
}
_NOT_UNDERSTOOD = Text("Si c'était un ordre, je ne l'ai pas compris.", "If that was an order, I did not understand it.")
_DONE_ALREADY = Text("C'est déjà fait.", "That is done already.")


class OrderTaker:
    """`play` sounds a clip. `beep` sounds the reply, and is told whether the order was obeyed."""

    def __init__(
        self, running: RunningGame, play: Callable[[Samples], None], beep: Callable[[bool], None], *, live: bool
    ) -> None:
        self._running, self._play, self._beep, self._live = running, play, beep, live
        self._spotter: OrderSpotter | None = None
        self._resume_spotter: ResumeSpotter | None = None
        self._paused_at = self._resumed_at = 0
        self._last_obeyed, self._same_until = "", 0
        self._reply = Reply(0, _NOT_UNDERSTOOD, obeyed=False)
        self._reply_until = 0

    @property
    def is_on(self) -> bool:
        return self._spotter is not None

    @property
    def reply(self) -> Reply | None:
        return self._reply if self._running.position < self._reply_until else None

    def switch(self, on: bool) -> None:
        if on and not self._spotter and order_words_of(self._running.umpire):
            self._spotter = OrderSpotter(self._order_words, self._labels)
        elif not on and self._spotter:
            spotter, self._spotter = self._spotter, None
            for held in spotter.release():
                self._pass_on(held)

    def hear(self, percept: Percept) -> None:
        if self._resume_spotter:
            if isinstance(percept, Speech) and (order := self._resume_spotter.hear(percept)):
                self.end_pause()
                self._answer(_OBEYED[order.name], obeyed=True)
        elif part := part_from(percept, self._resumed_at):  # hearing may still report words of the pause
            for heard in self._spotter.hear(part) if self._spotter else [part]:
                self._pass_on(heard)

    def end_pause(self) -> None:
        """Of a pause that was asked for by voice. To the game and its journal, the referee was deaf throughout."""
        if self._resume_spotter:
            self._resume_spotter, self._running.awaits_resume = None, False
            self._resumed_at, self._last_obeyed = self._running.position, "resume"
            for percept in deafness(self._paused_at, self._resumed_at):
                self._running.hear(percept, live=self._live)

    @property
    def _umpire(self) -> TakesOrders:
        assert isinstance(self._running.umpire, TakesOrders)
        return self._running.umpire

    @property
    def _order_words(self) -> OrderWords:
        assert self._umpire.order_words is not None
        return self._umpire.order_words

    def _labels(self) -> dict[str, str]:
        ask = self._running.game.view(self._running.state, self._order_words.language).get("ask")
        return {choice["id"]: choice["label"] for choice in ask["choices"]} if ask else {}

    def _pass_on(self, heard: Percept | Order) -> None:
        if self._resume_spotter:
            return
        if not isinstance(heard, Order):
            self._running.hear(heard, live=self._live)
        elif not self._running.paused:
            self._take(heard)

    def _take(self, order: Order) -> None:
        if order.name == UNCLEAR:
            self._show(_NOT_UNDERSTOOD, obeyed=False)
        elif order.name == self._last_obeyed and order.start < self._same_until and not self._labels():
            self._show(_DONE_ALREADY, obeyed=False)
        else:
            try:
                overturned = self._obey(order) == "overturn"
            except RefereeError as refusal:
                self._answer(refusal.text, obeyed=False)
            else:
                self._last_obeyed, self._same_until = order.name, order.end + (_PROTEST if overturned else _CHORUS)
                self._answer(_OBEYED[order.name], obeyed=True)

    def _obey(self, order: Order) -> str | None:
        """Returns the name of the game's action, if it took one."""
        running = self._running
        if order.name == "pause":
            self._paused_at = max(order.end, running.position)
            running.hear(LostAudio(order.end, self._paused_at), live=self._live)
            self._resume_spotter, running.awaits_resume = ResumeSpotter(self._order_words), True
            self._spotter = OrderSpotter(self._order_words, self._labels)  # it may hold words of the pause
        elif order.name == "replay":
            self._play(running.recorder.clip(*self._span_to_replay(order)))
        else:
            if order.name in ("yes", "no", "resume"):
                order = replace(order, name="decide", choice=self._choice(order.name))
            action = self._umpire.interpret(running.state, order)
            running.act(replace(action, details={**action.details, "spoken": True}))
            return action.name
        return None

    def _choice(self, name: str) -> str:
        labels, ways = self._labels(), self._order_words.orders[name]
        if choice := next((key for key, label in labels.items() if key == name or label.lower() in ways), None):
            return choice
        if name == "resume":
            raise InputError("La partie n'est pas en pause.", "The game is not paused.")
        if labels:
            listed = ", ".join(labels.values())
            raise InputError(f"Répondez plutôt : {listed}.", f"Answer with one of these: {listed}.")
        raise InputError("L'arbitre n'a posé aucune question.", "The referee has asked nothing.")

    def _span_to_replay(self, order: Order) -> tuple[int, int]:
        """The last call or, if play has gone on since, the last words of the card: the table may have heard a fault."""
        game, state = self._running.game, self._running.state
        if not (chapters := game.chapters(state)):
            raise InputError("Il n'y a encore rien à réécouter.", "There is nothing to listen to yet.")
        start, end = chapters[-1].start, min(order.start, chapters[-1].end or order.start)
        last = max(game.moments(state), key=lambda moment: moment.call.end, default=None)
        if last and last.call.end >= max(start, end - _RECENT_CALL):
            return last.replay_span
        return max(start, end - _LAST_WORDS), end

    def _answer(self, text: Text, *, obeyed: bool) -> None:
        self._show(text, obeyed=obeyed)
        self._beep(obeyed)

    def _show(self, text: Text, *, obeyed: bool) -> None:
        self._reply = Reply(self._reply.number + 1, text, obeyed)
        self._reply_until = self._running.position + _SHOWN_FOR
