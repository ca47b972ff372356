"""What the page says to players: the rules, who may ring, and errors with nothing of a terminal in them."""

import ast
import errno
import pickle
import re
from pathlib import Path

import pytest

import referee
from referee.core.disk import reason_for
from referee.core.text import Text
from referee.models.download import DownloadError
from referee.session.snapshot import Status
from tests.support.browser import expect
from tests.web.pages import SMALL_LAPTOP, expect_whole, open_card


def test_no_sentence_cites_a_rule_by_its_number():
    cited = []
    for path in Path(referee.__file__).parent.glob("games/**/*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Call):
                texts = [each.value for each in node.args if isinstance(each, ast.Constant)]
                cited += [text for text in texts if " " in str(text) and re.search(r"\b[NK]\d+\b", text)]
    assert cited == []


def test_a_command_is_advised_in_the_terminal_and_not_on_the_page():
    error = pickle.loads(pickle.dumps(DownloadError.of("parakeet", Text("coupé", "cut"))))
    text = Text("Au clavier. ", "With keys. ") + error.text + " !"
    assert "referee models fetch parakeet" in text.en
    shown = Status(trouble=text, notices=(text,)).as_json("en")
    expected = "With keys. The download of parakeet failed: cut. Check the connection. !"
    assert (shown["trouble"], shown["notices"]) == (expected, [expected])


def test_the_systems_reasons_are_given_in_french_and_with_no_number():
    assert reason_for(OSError(errno.ENOSPC, "No space left on device")).fr == "le disque est plein"
    assert reason_for(OSError(errno.EBUSY, "Busy")).en == "Busy"


@pytest.mark.parametrize(("game", "told"), [("yesno", "case DRING"), ("knock", "Toquez")])
def test_the_rules_fit_one_screen_before_and_during_a_game(serve, visit, game, told):
    page = visit(serve(game=game), SMALL_LAPTOP, reduced_motion="reduce")
    page.get_by_role("button", name="Comment jouer").click()
    expect(page.get_by_role("dialog")).to_contain_text(told)
    expect_whole(page, "dialog")
    page.keyboard.press("Escape")
    page.click("#start")
    expect(page.locator(".play")).to_be_visible()
    page.keyboard.press("?")
    expect(page.get_by_role("dialog")).to_contain_text(told)


def test_who_may_ring_is_written_large(serve, visit):
    players = ["Ana", {"name": "Luc", "head_start": 2}, {"name": "Zoé", "head_start": 2}, "Max"]
    page = visit(serve(game="yesno", setup={"players": players}))
    open_card(page)
    names = page.locator(".ringers bdi")
    expect(names).to_have_text(["Luc", "Zoé"])
    assert names.first.evaluate("each => parseFloat(getComputedStyle(each).fontSize)") >= 36


@pytest.mark.parametrize(
    ("status", "can_hear"),
    [
        (Status(engine="vosk"), True),
        (Status(engine="vosk", paused=True), True),
        (Status(engine="vosk", trouble=Text("Aucun micro", "No microphone")), False),
        (Status(engine="vosk", input_ended=True), False),
        (Status(), False),
    ],
)
def test_reading_aloud_opens_a_card_only_while_the_referee_can_hear(status, can_hear):
    assert status.can_hear == can_hear
