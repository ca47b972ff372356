"""How long the results take to open, with 40 players and 300 recorded games.

    uv run --dev python -m bench.results

Each game is a round of 40 cards, read and answered in scripted words through the real judge, rules and recorder. Three
are played, and their journals copied. The page is timed in Chromium, from its address to its last row, on a server
that has just started.
"""

import os
import random
import shutil
import subprocess
import sys
import tempfile
import time

from bench.open_game import RIVALS, median_seconds
from referee.journal import store
from referee.journal.records import JOURNAL
from referee.review.results.recorded import results_of
from tests.support.browser import chromium
from tests.support.scripted.stored_games import ScriptedGame

PLAYERS, GAMES, PLAYED = 40, 300, 3
NAMES = [f"Élève {number}" for number in range(1, PLAYERS + 1)]
STARTS = ("bien sûr", "jamais", "parfois", "souvent", "peut-être", "je crois", "pas du tout", "toujours", "un peu")
ENDS = ("", "", "", "le matin", "avec ma sœur", "à la maison", "le dimanche", "en vacances", "dans le jardin")
FAULTS_AN_ANSWER = 0.07
REFEREE = [sys.executable, "-m", "referee"]


def play_a_round(seed: int) -> None:
    chance = random.Random(seed)
    game = ScriptedGame(NAMES, seed=seed, answers_only=False, classroom={"teacher_reads": True})
    for _ in NAMES:
        game.act("open")
        for question, start in zip(game.state.board.card.questions, chance.sample(STARTS * 2, 11), strict=False):
            if game.state.phase == "reading":
                game.read(question, rivals=RIVALS)
                game.wait(chance.uniform(0, 2))
                fault = chance.random() < FAULTS_AN_ANSWER
                game.say(chance.choice(("oui", "non")) if fault else f"{start} {chance.choice(ENDS)}", rivals=RIVALS)
        game.wait(4)
        if game.state.board.card:
            game.act("skip")
    game.close()


def record_games() -> None:
    for seed in range(PLAYED):
        play_a_round(seed)
    played = store.game_folders()
    for number in range(GAMES - PLAYED):
        (folder := store.root() / f"2026-01-01-{number:06}").mkdir()
        shutil.copy(played[number % PLAYED] / JOURNAL, folder)


def page_seconds(browser, query: str, last_row: str) -> float:
    """On a new server, and with nothing in the browser's cache."""
    command = [*REFEREE, "replay", "--no-browser", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True) as server:
        try:
            address = next(word for line in server.stdout for word in line.split() if word.startswith("http://"))
            page = browser.new_page()
            start = time.perf_counter()
            page.goto(f"{address.partition('/review')[0]}/results{query}")
            page.locator(last_row).last.wait_for()
            seconds = time.perf_counter() - start
            page.close()
            return seconds
        finally:
            server.terminate()


def main() -> None:
    with tempfile.TemporaryDirectory() as home, chromium() as browser:
        os.environ["REFEREE_HOME"] = home
        record_games()
        folders, start = store.game_folders(), time.perf_counter()
        players = [player for folder in folders for player in results_of(folder).players]
        counting = (time.perf_counter() - start) / len(folders)
        cards, answers = sum(each.cards for each in players), sum(each.timed_answers for each in players)
        megabytes = sum((folder / JOURNAL).stat().st_size for folder in folders) / 1e6
        print(f"{len(folders)} games, {len({each.name for each in players})} names, {cards} cards, ", end="")
        print(f"{answers} timed answers, {megabytes:.0f} MB of journals")
        print(f"{counting:6.3f} s  counting one game, which is done once")
        pages = {
            "the page of everyone": ("", f"tbody tr:nth-child({PLAYERS})"),
            "the page of one player": (f"?player={NAMES[0]}", ".faults li"),
        }
        for name, (query, last_row) in pages.items():
            print(f"{sorted(page_seconds(browser, query, last_row) for _ in range(5))[2]:6.3f} s  {name}")
        seconds = median_seconds(
            lambda: subprocess.run([*REFEREE, "games", "results"], check=True, capture_output=True)
        )
        print(f"{seconds:6.3f} s  referee games results, start to exit")


if __name__ == "__main__":
    main()
