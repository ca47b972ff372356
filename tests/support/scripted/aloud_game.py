"""A scripted game in which the referee's lines are said as soon as they are due."""

from dataclasses import replace

from referee.core.clock import to_samples, to_seconds
from referee.core.lines import Recital
from tests.support.scripted.yesno_game import TICK, ScriptedGame

PIRATES = ["Ton bateau a un grand drapeau noir ?", "Tu n'aimes pas les tempêtes ?", "Le perroquet mange des bananes ?"]
GARDEN = ["Tu cultives des courgettes géantes ?", "Tu arroses avant le soir ?", "Les escargots viennent chez toi ?"]
ANSWERS = ["bien sûr", "jamais", "tous les jours", "avec plaisir", "ça dépend", "un peu", "très souvent", "hélas"]
_LINE = to_samples(1.5)


def write_deck(folder, cards=(PIRATES, GARDEN)):
    deck = folder / "aloud.txt"
    deck.write_text("\n\n".join("\n".join(card) for card in cards), encoding="utf-8")
    return str(deck)


class AloudGame(ScriptedGame):
    """`is_ready` says which lines have been made. By default, all but the jabs."""

    def __init__(self, deck, players=("Léa",), setup=None, **rules):
        super().__init__(list(players), None, {"answers_only": False, "decks": [deck], **(setup or {})}, **rules)
        self.recitals, self.is_ready = [], lambda line: line.kind != "jab"
        self._answered = 0

    @property
    def lines(self):
        return [recital.line.text for recital in self.recitals]

    @property
    def calls(self):
        return [(noted.call.fault, noted.status) for noted in self.state.moments]

    def wait(self, seconds):
        for _ in range(round(seconds * 10)):
            self.speak_up()
            super().wait(0.1)

    def speak_up(self):
        last = self.recitals[-1] if self.recitals else None
        if last and self.now < (last.cut_at or last.end):
            if self.umpire.should_stop(self.state, last):
                self._recite(replace(self.recitals.pop(), cut_at=self.now))
        elif line := self.umpire.line_due(self.state, self.is_ready):
            assert line.text in self.umpire.lines_ahead(self.state)
            self._recite(Recital(line, self.now, self.now + (_LINE // 3 if line.kind == "nudge" else _LINE)))

    def next_line(self, *kinds, until=0.0):
        """Waits for the next question or jab, and then until so long after its end."""
        since = len(self.recitals)
        for _ in range(300):
            self.wait(0.1)
            if found := [each for each in self.recitals[since:] if each.line.kind in (kinds or ("question", "jab"))]:
                self.wait(to_seconds(found[0].end - self.now + TICK) + until)
                return found[0]
        raise AssertionError(f"it fell silent after {self.lines[-3:]}")

    def answer(self, *texts):
        """None is a harmless answer, a new one each time."""
        for text in texts:
            self.next_line()
            self._answered += 1
            self.say(text or ANSWERS[self._answered % len(ANSWERS)], then=0)

    def _recite(self, recital):
        self.recitals.append(recital)
        self._commit(self.umpire.spoke(self.state, recital))
