"""What the pages of disputes keep between two requests: the open game, and the second opinion being sought."""

import asyncio
from collections.abc import Mapping
from typing import Any

from starlette.requests import HTTPConnection

from referee.core.errors import InputError, RefereeError
from referee.core.game import Game, Json, Moment
from referee.core.text import Text
from referee.journal import store
from referee.journal.stored import delete_game, rule_later
from referee.models.progress import Progress
from referee.review.dispute import Dispute, dispute_of
from referee.review.opinions import keep_opinion
from referee.review.review import Review, open_review
from referee.review.second_opinion import second_opinion
from referee.tuning.choice import choose
from referee.tuning.profiles import load_thresholds
from referee.web.backend.backend import Backend
from referee.web.routes.job import Job

_WRITE_WAITS = 10
_WRITE_WAIT_S = 0.1
_LISTENING = Text("Nouvelle écoute", "Listening again")


class ReviewWorkspace:
    def __init__(self, backend: Backend) -> None:
        self.backend = backend
        self._review: Review | None = None
        self._opinion: Job | None = None
        self._ticket = 0

    @property
    def live_id(self) -> str | None:
        return self.backend.game_id

    async def review(self, game_id: str, afresh: bool = False) -> Review:
        review = self._review
        if afresh or review is None or review.stored.id != game_id:
            review = self._review = await self._open(game_id)
        return review

    async def _open(self, game_id: str) -> Review:
        """The journal of the game being played is written a little behind the table, so its last call is waited for."""
        for _ in range(_WRITE_WAITS):
            review = await asyncio.to_thread(open_review, game_id)
            if game_id != self.live_id or not self.backend.snapshot.status.is_saving:
                break
            if all(moment in review.moments for moment in self.live_moments()):
                break
            await asyncio.sleep(_WRITE_WAIT_S)
        return review

    async def delete(self, game_id: str) -> None:
        snapshot = self.backend.snapshot
        if game_id == self.live_id and snapshot.game and snapshot.game.is_over(snapshot.state):
            await self.backend.end()  # only its winner's screen was holding it
        self._review = None
        await asyncio.to_thread(delete_game, game_id)

    async def rule(self, game_id: str, name: str, details: Mapping[str, Any]) -> Review:
        """Returns the game with the ruling in it."""
        if game_id == self.live_id:
            await asyncio.wrap_future((await self.backend.table()).act(name, None, {**details, "afterwards": True}))
        else:
            await asyncio.to_thread(rule_later, game_id, name, details)
        return await self.review(game_id, afresh=True)

    def live_game(self) -> Game[Any]:
        if self.backend.snapshot.game is None:
            raise InputError("Aucune partie n'est en cours.", "No game is being played.")
        return self.backend.snapshot.game

    def live_moments(self) -> tuple[Moment, ...]:
        return self.live_game().moments(self.backend.snapshot.state)

    async def live_dispute(self, moment_id: int) -> Dispute:
        """From the audio that the table holds in memory, so the game need not be recorded."""
        game, state = self.live_game(), self.backend.snapshot.state
        moment = next((moment for moment in game.moments(state) if moment.id == moment_id), None)
        if moment is None:
            raise InputError("Il n'y a rien à réécouter.", "There is nothing to listen to.")
        table = await self.backend.table()
        return await asyncio.to_thread(dispute_of, game, state, moment, lambda *span: table.clip(*span).result())

    def seek_opinion(self, dispute: Dispute, game_id: str | None, heard_by: str | None, engine: str | None) -> int:
        """Returns the ticket to ask `opinion` with. The model is loaded for this clip alone, on a thread of its own.

        The opinion is kept with the game, if that is recorded.
        """

        def work(job: Job) -> Json:
            speech, report = dispute.game.speech, job.report
            spec = (
                choose.require(engine, None, report, speech)
                if engine
                else choose.second_opinion(report, heard_by, speech)
            )
            job.report(Progress(_LISTENING, 0, 0))
            opinion, unsaved = second_opinion(dispute, spec.load(), load_thresholds(None, spec.engine, speech)), None
            try:
                if game_id:
                    keep_opinion(store.root() / game_id, opinion, dispute.game.chapters(dispute.state))
            except RefereeError as error:
                unsaved = error.text.on_page.said_in(self.backend.language)
            return opinion.beside(dispute.moment, dispute.words) | {"unsaved": unsaved}

        self._opinion = Job(work, self._opinion)
        self._ticket += 1
        return self._ticket

    def opinion(self, ticket: int) -> Json:
        if self._opinion is None or ticket != self._ticket:
            raise InputError("Un autre avis a été demandé depuis.", "Another opinion has been asked for since.")
        return self._opinion.as_json(self.backend.language) | {"opinion": self._opinion.result}


def workspace_of(request: HTTPConnection) -> ReviewWorkspace:
    state = request.app.state
    if not hasattr(state, "review_workspace"):
        state.review_workspace = ReviewWorkspace(state.backend)
    workspace: ReviewWorkspace = state.review_workspace
    return workspace
