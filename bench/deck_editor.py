"""How long the page's editor takes over a deck of 1,000 cards of 12 questions, in Chromium.

python -m bench.deck_editor
"""

import itertools
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from contextlib import contextmanager
from pathlib import Path

from referee.games.yesno.decks import library
from referee.games.yesno.decks.deck import Card, load_deck
from referee.games.yesno.decks.parser import MAX_CARDS
from referee.games.yesno.decks.writing import DeckText
from tests.support.browser import chromium
from tests.support.deck_files import HEADER, as_xlsx

RUNS = 5
SERVER = "from referee.web import Launch, serve; serve(Launch(port=0, browser=False, path='/decks'))"


def large_deck() -> list[Card]:
    """The bundled questions, dealt again."""
    questions = [each for name in ("child", "adult") for card in load_deck(name).cards for each in card.questions]
    chance = random.Random(0)
    return [Card(f"Thème {number}", tuple(chance.sample(questions, 12))) for number in range(MAX_CARDS)]


def measure(address: str, workbook: Path) -> dict[str, list[float]]:
    seconds = defaultdict(list)

    @contextmanager
    def timing(step: str, until: str):
        start = time.perf_counter()
        yield
        page.wait_for_function("shown => document.querySelector(shown)", arg=until)
        seconds[step].append(time.perf_counter() - start)

    with chromium() as browser:
        page = browser.new_page(bypass_csp=True)  # for the waits, which are scripts
        page.on("dialog", lambda leaving: leaving.accept())
        for run in range(RUNS):
            with timing("open", ".card-form textarea"):
                page.goto(f"{address}?name=mille", wait_until="commit")
            with timing("then its warnings", "#remarks"):
                pass
            page.locator("textarea").first.fill(f"Tu as {run} chats ?")
            with timing("save", "#saved"):
                page.dispatch_event("#save", "click")
            page.goto(address)
            page.wait_for_selector(".drop-zone")
            with timing("read from xlsx", ".card-form textarea"):
                page.set_input_files("[type=file]", workbook)
            page.wait_for_selector("#remarks")
    return seconds


def main() -> None:
    with tempfile.TemporaryDirectory() as home:
        os.environ["REFEREE_HOME"] = home
        cards, workbook = large_deck(), Path(home, "classe.xlsx")
        library.save("mille", DeckText(cards).data)
        rows = ([card.title, question] for card in cards for question in card.questions)
        workbook.write_bytes(as_xlsx(itertools.chain([HEADER], rows)))
        with subprocess.Popen([sys.executable, "-c", SERVER], stdout=subprocess.PIPE, text=True) as server:
            try:
                seconds = measure(server.stdout.readline().strip(), workbook)
            finally:
                server.terminate()
    for step, times in seconds.items():
        print(f"{step:20}{statistics.median(times):.2f} s (at most {max(times):.2f})")


if __name__ == "__main__":
    main()
