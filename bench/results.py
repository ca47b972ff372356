"""How long the results take to open, with 40 players and 300 recorded games.

    uv run --dev python -m bench.results

A round of 40 cards is read and answered in scripted words, through the real judge, rules and recorder. It is counted,
and its folder copied without the audio. The page is timed in Chromium, from its address to its last row, on
a server that has just started.
"""

import os
import random
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from bench.open_game import RIVALS, median_seconds
from referee.journal import store
from referee.journal.records import JOURNAL
from referee.review.results.recorded import results_of
from tests.support.browser import chromium
from tests.support.scripted.stored_games import ScriptedGame

PLAYERS, GAMES = 40, 300
NAMES = [f"Élève {number}" for number in range(1, PLAYERS + 1)]
STARTS = ("bien sûr", "jamais", "parfois", "souvent", "peut-être", "je crois", "pas du tout", "toujours", "un peu")
ENDS = ("", "", "", "le matin", "avec ma sœur", "à la maison", "le dimanche", "en vacances", "dans le jardin")
FAULTS_AN_ANSWER = 0.07
REFEREE = [sys.executable, "-m", "referee"]


def play_a_round(seed: int = 0) -> None:
    chance = random.Random(seed)
    game = ScriptedGame(NAMES, seed=seed, answers_only=False, classroom={"teacher_reads": True})
    for _ in NAMES:
        game.act("open")
        for question, start in zip(game.state.board.card.questions, chance.sample(STARTS * 2, 11), strict=False):
            if game.state.phase == "reading":
                game.read(question, rivals=RIVALS)
                game.wait(chance.uniform(0, 2))
                if chance.random() < FAULTS_AN_ANSWER:
                    game.say(chance.choice(("oui", "non")))
                else:
                    game.say(f"{start} {chance.choice(ENDS)}", rivals=RIVALS)
        game.wait(4)
        if game.state.board.card:
            game.act("skip")
    game.close()


def count_and_copy(played: Path) -> float:
    """Returns the time taken to count it, as is done when a game ends."""
    start = time.perf_counter()
    results_of(played)
    seconds = time.perf_counter() - start
    no_audio = shutil.ignore_patterns("*.flac")
    for number in range(GAMES - 1):
        shutil.copytree(played, store.root() / f"2026-01-01-{number:06}", ignore=no_audio, copy_function=os.link)
    return seconds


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
        play_a_round()
        counting, folders = count_and_copy(store.find_game()), store.game_folders()
        players = [player for folder in folders for player in results_of(folder).players]
        cards, answers = sum(each.cards for each in players), sum(each.timed_answers for each in players)
        megabytes = sum((folder / JOURNAL).stat().st_size for folder in folders) / 1e6
        print(f"{len(folders)} games, {len({each.name for each in players})} names, {cards} cards, ", end="")
        print(f"{sum(len(each.faults) for each in players)} faults, {answers} timed answers, ", end="")
        print(f"{megabytes:.0f} MB of journals")
        print(f"{counting:6.3f} s  counting one game, which is done once")
        faulty = next(each for each in players if each.faults)
        pages = {
            "the page of everyone": ("", f"tbody tr:nth-child({PLAYERS})"),
            "the page of one player": (f"?player={faulty.name}", f".faults li:nth-child({GAMES})"),
        }
        for name, (query, last_row) in pages.items():
            print(f"{sorted(page_seconds(browser, query, last_row) for _ in range(5))[2]:6.3f} s  {name}")
        seconds = median_seconds(
            lambda: subprocess.run([*REFEREE, "games", "results"], check=True, capture_output=True)
        )
        print(f"{seconds:6.3f} s  referee games results, start to exit")


if __name__ == "__main__":
    main()
