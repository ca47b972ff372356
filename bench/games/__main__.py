"""Scores generated games, spoken orders or idle talk, or fits how to tell who spoke. Needs espeak-ng and npm."""

import argparse
from collections import defaultdict
from pathlib import Path

from platformdirs import user_cache_path

from bench.games import fit
from bench.games.casts import GROUPS
from bench.games.heard import hear
from bench.games.orders import report_orders, report_talk
from bench.games.score import marks, play
from bench.games.who import calibrated, report_cancelling

GAMES = {"fit": 16, "fit2": 12, "fit3": 12, "check": 8, "unseen": 60}


def report(games, errors, voiceprints=lambda game: ()):
    rows = defaultdict(list)
    for game in games:
        for known in (True, False):
            cards = "known" if known else "unknown"
            table = (
                "like voices" if game.script.alike else "unlike voices",
                "room" if game.script.in_a_room else "near",
            )
            for number, mark in enumerate(marks(game.turns, play(game, known, voiceprints(game)))):
                rows[cards, "all"].append(mark)
                rows[cards, ", ".join(table)].append(mark)
                if errors and mark.error:
                    print(f"{game.script.name}, {cards} card {number + 1}: {mark.error}")
    for (cards, table), found in sorted(rows.items()):
        right, wrong_person = sum(not mark.error for mark in found), sum(mark.wrong_person for mark in found)
        print(f"{cards:8}{table:21}{right:4} of {len(found):<4}ruled right; wrong person rung on {wrong_person}")


def refit(games, others, pattern, errors):
    fit.fit_projection(games)
    games, others = ([game.with_voiceprints() for game in group] for group in (games, others))
    before = fit.cost(others)
    for change in fit.fit_weights(games, pattern):
        print(change, flush=True)
    print(f"On other speakers, the cost went from {before} to {fit.cost(others)}. Keep the weights only if it fell.")
    report(others, errors)


def main():
    parser = argparse.ArgumentParser("python -m bench.games", description=__doc__)
    parser.add_argument("job", choices=("score", "orders", "talk", "cancel", "calibrated", "fit"))
    parser.add_argument("--group", choices=GROUPS, default="check", help="to score; never tune on `unseen`")
    parser.add_argument("--games", type=int, help="how many")
    parser.add_argument("--errors", action="store_true", help="list what went wrong")
    parser.add_argument("--no-voiceprints", action="store_true", help="score with pitch and colour alone")
    parser.add_argument("--weights", default="", help="fit only those whose table.name matches this pattern")
    kept = user_cache_path("referee-fixtures") / "games"
    parser.add_argument("--heard", type=Path, default=kept, help="keeps the percepts; empty it when hearing changes")
    asked = parser.parse_args()

    def heard(group, count=None):
        return [hear(group, number, asked.heard) for number in range(count or GAMES[group])]

    if asked.job == "score":
        games = heard(asked.group, asked.games)
        plain = asked.no_voiceprints
        report(
            [game.with_voiceprints(lambda _: ()) if plain else game.with_voiceprints() for game in games], asked.errors
        )
    elif asked.job == "orders":
        report_orders(asked.group, asked.heard, asked.errors)
    elif asked.job == "cancel":
        report_cancelling([game.with_voiceprints() for game in heard("unseen", asked.games)], asked.heard)
    elif asked.job == "calibrated":
        games = [game.with_voiceprints() for game in heard("unseen", asked.games)]
        report(games, False, lambda game: calibrated(game, asked.heard))
    elif asked.job == "talk":
        report_talk(asked.heard, asked.errors)
    else:
        games = [game for group in GROUPS if group.startswith("fit") for game in heard(group, asked.games)]
        refit(games, heard("check"), asked.weights, asked.errors)


if __name__ == "__main__":
    main()
