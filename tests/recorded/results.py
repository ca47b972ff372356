"""The result of each audio fixture, as the lines of `fixtures/percepts/expected.tsv`."""

import csv

from bench.card_names import OUTCOMES, count_outcomes
from referee.core.clock import to_seconds
from referee.core.events import Call
from referee.core.game import Order
from referee.core.thresholds import Thresholds
from referee.games.knock import written
from referee.games.knock.play.questions import question
from referee.games.registry import GAMES
from referee.games.yesno.decks.deck import read_card
from referee.games.yesno.judge.findings import Misreading
from referee.games.yesno.judge.scene import Scene
from referee.languages.fr import FRENCH
from referee.session.orders.spotter import OrderSpotter
from referee.session.pipeline import to_events
from tests.recorded.percepts import AUDIO, FIXTURES, PERCEPTS, path_of, recorded
from tests.support.scoring import found, ruled_right
from tests.support.scripted.knock_game import KnockGame

EXPECTED = PERCEPTS / "expected.tsv"
COLUMNS = ("file", "judged as", "label", "rung", "ruling", "notes")
PLAYERS = ["Ana", "Luc", "Zoé"]
SETUPS = {
    "games/three-players.wav": {"decks": [str(AUDIO / "games" / "three-players-deck.txt")], "rules": {"track": ".D*"}},
    "games/own-cards.opus": {"own_cards": True, "rules": {"track": "..*"}},
}
KNOCK_ROUND = [("no_knock", "Ana", "called"), ("knock", "Ana", "called")]


def rows_about(name, table="labels.tsv"):
    with path_of(name).with_name(table).open(encoding="utf-8") as file:
        rows = csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE)
        return [row for row in rows if row["file"] == name.partition("/")[2]]


def card_of(name):
    return Scene(read_card(path_of(name).with_name(rows_about(name)[0]["card"])))


def play_yesno(name, percepts):
    """The state at the end of a whole game in which no key is pressed."""
    game = GAMES["yesno"]
    state = game.apply(game.initial(), game.start({"players": PLAYERS, **SETUPS[name]}, 1))
    *_, last = to_events(percepts, game, game.umpire(Thresholds()), state)
    return last.state


def play_knock(name, percepts):
    """The game, and the cards that the table had to tap when the referee asked which it was."""
    game, asked, turns = KnockGame(2, rounds=1), [], rows_about(name, "turns.tsv")
    for percept in percepts:
        game.hear(percept)
        if (unsure := question(game.state)) and unsure.kind == "confirm":
            heard = game.state.board.held.waiting[0]
            asked.append(next(turn["text"] for turn in turns if float(turn["end"]) > to_seconds(heard.start)))
            game.now = percept.decided
            card = written.read_card(asked[-1], FRENCH.card_words)
            if card in heard.cards:
                game.act("decide", choice=str(heard.cards.index(card)))
            else:
                game.act("play", card=asked[-1])
    return game, asked


def lines(name):
    return ["\t".join([name, *(cell or "-" for cell in row)]) for row in _rows(name, recorded(name))]


def write_expected():
    table = ["\t".join(COLUMNS), *(line for name in FIXTURES for line in lines(name))]
    EXPECTED.write_text("\n".join(table) + "\n", encoding="utf-8", newline="\n")


def _rows(name, percepts):
    if name.startswith("knock/card-names"):
        counts = count_outcomes(AUDIO / name, percepts)
        yield "card names", "", "", "", ", ".join(f"{counts[outcome]} {outcome}" for outcome in OUTCOMES)
    elif name.startswith("knock/"):
        game, asked = play_knock(name, percepts)
        right = (game.state.totals, game.moments, game.rings) == ((0, 51), KNOCK_ROUND, 0)
        yield "game", "", "", "right" if right else "wrong", f"scores {game.state.totals}, {len(asked)} asked"
    elif name.startswith("orders/"):
        spotter = OrderSpotter(FRENCH.order_words)
        orders = [each.name for percept in percepts for each in spotter.hear(percept) if isinstance(each, Order)]
        yield "orders", "", "", "", " ".join(orders)
    elif name in SETUPS:
        state = play_yesno(name, percepts)
        label, rung, ruling, doubts = _cells(name, [moment.call for moment in GAMES["yesno"].moments(state)])
        yield "game", label, rung, ruling, f"squares {state.board.squares} {doubts}".strip()
    elif name.startswith("rounds/"):
        yield "card", *_cells(name, found(percepts, card_of(name)))
        yield "reader", *_cells(name, found(percepts, Scene(reader=True)))
    else:
        yield "answers", *_cells(name, found(percepts))


def _cells(name, findings):
    faults = [row for row in rows_about(name) if row["expect"]]
    calls = [each for each in findings if isinstance(each, Call)]
    rung = [call for call in calls if not call.doubtful]
    # In a game, a round is over at its first ring.
    counted = rung[:1] if name.startswith("rounds/") else rung
    if not all(any(ruled_right([call], row) for row in faults) for call in counted) or len(counted) > len(faults):
        ruling = "wrong"
    else:
        ruling = "right" if len(counted) == len(faults) else "missed"
    notes = [f"doubts {call.fault}" for call in calls if call.doubtful]
    notes += [f"misread: {each.kind}" for each in findings if isinstance(each, Misreading)]
    return " ".join(row["expect"] for row in faults), " ".join(call.fault for call in rung), ruling, ", ".join(notes)
