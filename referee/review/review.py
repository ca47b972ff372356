"""A recorded game, laid out for the review page and the terminal. Arguments are samples; JSON is in seconds."""

import math
from bisect import bisect_left, bisect_right
from datetime import datetime
from functools import cached_property
from itertools import pairwise
from pathlib import Path

from referee.core.clock import Samples, to_seconds
from referee.core.errors import InputError
from referee.core.events import LostAudio, Sound, Speech, Spoken, Voice, Word
from referee.core.game import Json, Moment
from referee.core.lines import Recital
from referee.core.text import Language, Text
from referee.journal import store
from referee.journal.audio import join
from referee.journal.records import AUDIO_DELETED, INCOMPLETE, Unrecorded
from referee.journal.stored import load_game
from referee.review import clips
from referee.review.dispute import Dispute, Said, dispute_of, moment_json
from referee.review.opinions import Opinion, kept_opinions
from referee.session.voice.own_words import words_of


class Review:
    """Read-only, and safe to share between threads. Open the game again to see what was added to it since."""

    def __init__(self, folder: Path) -> None:
        self.stored = load_game(folder)
        self.game = self.stored.game
        # A ruling made afterwards can take up a card again, with nothing said in it.
        chapters, length = self.game.chapters(self.stored.state), self.stored.length
        taken_up = {after for before, after in pairwise(chapters) if after.title == before.title}
        self.chapters = tuple(
            each for each in chapters if each not in taken_up or each.start < (length if each.end is None else each.end)
        )
        self.moments = tuple(sorted(self.game.moments(self.stored.state), key=lambda moment: moment.call.start))

    @property
    def heading(self) -> Text:
        """The game, its date and its players."""
        header = self.stored.header
        facts = (
            f"{datetime.fromisoformat(header.started):%Y-%m-%d %H:%M}",
            ", ".join(self.game.players(self.stored.state)),
        )
        return self.game.title + "".join(f" · {fact}" for fact in facts if fact)

    @property
    def opinions(self) -> dict[int, Opinion]:
        """By moment. They are read each time, since one may be kept while the game is open here."""
        return kept_opinions(self.stored.folder)[0]

    @cached_property
    def words(self) -> tuple[Said, ...]:
        """The transcript. A word has a voice if a judge gave it one."""
        events = [entry.event for entry in self.stored.entries]
        judged = {(w.start, w.text): self._said(w, e.voice) for e in events if isinstance(e, Spoken) for w in e.words}
        starts = sorted(start for start, _ in judged)
        # A judge may split a word at its hyphens, so what it has not taken up is found by time.
        others = [
            Said(word)
            for event in events
            if isinstance(event, Speech)
            for word in event.words
            if bisect_left(starts, word.start) == bisect_left(starts, max(word.end, word.start + 1))
        ]
        recitals = {event.start: event for event in events if isinstance(event, Recital)}  # as each one ended
        own = [Said(word, "referee") for recital in recitals.values() for word in words_of(recital)]
        return tuple(sorted([*judged.values(), *others, *own], key=lambda said: said.word.start))

    def _said(self, word: Word, voice: Voice) -> Said:
        begun = bisect_right(self.chapters, word.end, key=lambda chapter: chapter.start)
        if not begun or voice == "unknown":
            return Said(word, voice)
        chapter = self.chapters[begun - 1]
        return Said(word, voice, chapter.reader if voice == "reader" else chapter.answerer)

    def words_between(self, start: int, end: int) -> tuple[Said, ...]:
        return tuple(said for said in self.words if said.word.end > start and said.word.start < end)

    @cached_property
    def warnings(self) -> tuple[Text, ...]:
        warnings = []
        if line := self.stored.damaged_line:
            warnings.append(
                Text(
                    f"Le journal est abîmé à la ligne {line} : seul ce qui précède est montré.",
                    f"The journal is damaged at line {line}: only what comes before is shown.",
                )
            )
        if (self.stored.folder / INCOMPLETE).exists():
            warnings.append(
                Text(
                    "L'enregistrement s'est arrêté avant la partie : ce qui a été joué ensuite manque, score compris.",
                    "The recording stopped before the game did: what was played next is missing, score included.",
                )
            )
        if gaps := [e.event.end - e.event.start for e in self.stored.entries if isinstance(e.event, Unrecorded)]:
            seconds = math.ceil(to_seconds(sum(gaps)))
            warnings.append(
                Text(
                    f"Le disque était plein ou indisponible pendant {seconds} s : le son de ce passage manque.",
                    f"The disk was full or unavailable for {seconds} s: the audio of that stretch is missing.",
                )
            )
        spans, length = self.stored.audio.spans(), self.stored.length
        mute = [
            chapter.title
            for chapter in self.chapters
            if chapter.start < length and not any(start <= chapter.start < end for start, end in spans)
        ]
        if mute and (self.stored.folder / AUDIO_DELETED).exists():
            warnings.append(
                Text(
                    "Le son de cette partie a été effacé pour faire de la place. Les décisions sont intactes.",
                    "The audio of this game was deleted to make room. The rulings are intact.",
                )
            )
        elif mute:
            titles = ", ".join(mute[:5]) + ("…" if len(mute) > 5 else "")
            warnings.append(
                Text(
                    f"Le son manque pour : {titles}. Les décisions sont intactes.",
                    f"The audio is missing for: {titles}. The rulings are intact.",
                )
            )
        for path in kept_opinions(self.stored.folder)[1]:
            warnings.append(
                Text(
                    f"Un second avis ({path.name}) est illisible. Demandez-le de nouveau.",
                    f"A second opinion ({path.name}) cannot be read. Ask for it again.",
                )
            )
        return tuple(warnings)

    def as_json(self, language: Language) -> Json:
        stored, opinions = self.stored, self.opinions
        moments = [
            moment_json(moment, language) | {"opinion": self._opinion_json(moment, opinions.get(moment.id))}
            for moment in self.moments
        ]
        events, length = [entry.event for entry in stored.entries], stored.length
        return stored.summary(language) | {
            "engine": stored.hearing.engine,
            "model": stored.hearing.model,
            "thresholds": dict(stored.hearing.thresholds),
            "warnings": [warning.said_in(language) for warning in self.warnings],
            "chapters": [
                {"title": chapter.title, **_span(chapter.start, length if chapter.end is None else chapter.end)}
                for chapter in self.chapters
            ],
            "calls": [
                each for each in moments if each["is_fault"] and (not each["doubtful"] or each["status"] == "upheld")
            ],
            "moments": moments,
            "words": [said.as_json() for said in self.words],
            "sounds": [{"kind": e.kind, **_span(e.start, e.end)} for e in events if isinstance(e, Sound)],
            "audio": [_span(*span) for span in stored.audio.spans()],
            "lost": [_span(e.start, e.end) for e in events if isinstance(e, LostAudio | Unrecorded)],
            "view": self.game.view(stored.state, language),
        }

    def _opinion_json(self, moment: Moment, opinion: Opinion | None) -> Json | None:
        return opinion.beside(moment, self.words_between(*moment.replay_span)) if opinion else None

    def view_at(self, position: int, language: Language) -> Json:
        """What the laptop showed then."""
        return self.game.view(self.stored.state_at(position), language)

    def peaks(self, start: int, end: int, count: int) -> list[float]:
        return clips.peaks(self.stored.audio.pieces(start, end), start, end, count)

    def clip(self, start: int, end: int) -> Samples:
        return join(self.stored.audio.pieces(start, end), start, end)

    def moment(self, moment_id: int | None = None) -> Moment:
        """The last one by default."""
        for moment in reversed(self.moments):
            if moment_id in (None, moment.id):
                return moment
        if not self.moments:
            raise InputError("Cette partie n'a aucune décision à revoir.", "This game has no call to review.")
        command = f"referee replay {self.stored.id} --terminal"
        raise InputError(
            f"Cette partie n'a pas de décision n° {moment_id}. Pour voir leurs numéros : {command}",
            f"This game has no call number {moment_id}. To see their numbers: {command}",
            on_page=Text("Cette décision n'existe pas. Rechargez la page.", "There is no such call. Reload the page."),
        )

    def dispute(self, moment_id: int | None = None) -> Dispute:
        moment = self.moment(moment_id)
        words = self.words_between(*moment.replay_span)
        return dispute_of(self.game, self.stored.state, moment, self.clip, words)


def open_review(game_id: str | None = None) -> Review:
    """The last game by default."""
    return Review(store.find_game(game_id))


def _span(start: int, end: int) -> Json:
    return {"start": to_seconds(start), "end": to_seconds(end)}
