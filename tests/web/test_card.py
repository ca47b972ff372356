"""A reader who has only the screen to read from."""

import pytest

from tests.support.browser import expect
from tests.support.scripted import stored_games
from tests.support.scripted.yesno_game import ANA, GAME, HARMLESS, ScriptedGame

QUESTIONS = [
    "Tu aimes les pommes rouges ?",
    "Ton vélo roule vite le dimanche ?",
    "Il pleut beaucoup chez ta grand-mère ?",
    "Tu connais une chanson de marin ?",
]


@pytest.fixture
def setup(home):
    deck = home / "deck.txt"
    deck.write_text("\n".join(QUESTIONS), encoding="utf-8")
    return {"decks": [str(deck)], "answers_only": False}


def shown(game):
    return GAME.view(game.state, "fr", ANA)["card"]["text"]


@pytest.mark.parametrize("rules", [{"mode": "auto"}, {"mode": "race"}, {"faults_off": ["timeout"]}])
def test_each_question_is_shown_once_the_one_before_is_answered(setup, rules):
    game = ScriptedGame(2, setup=setup, **rules)
    for question, answer in zip(QUESTIONS, HARMLESS, strict=False):
        assert shown(game) == question
        game.say(question)
        game.say("euh")
        assert shown(game) == question
        game.say(answer, then=1)
    game.wait(8)
    assert game.squares == [0, 1]


def test_the_reading_goes_on_from_what_is_shown_after_an_undo(setup):
    game = ScriptedGame(2, setup=setup)
    game.say(QUESTIONS[0])
    game.say("oui", then=2)
    game.act("undo")
    game.wait(2)
    game.say(shown(game))
    game.say("non", then=2)
    assert (game.squares, game.view["ruling"]["word"], game.view["notes"]) == ([1, 0], "NON", [])


@pytest.mark.parametrize(("key", "reached"), [("ArrowLeft", 0), ("ArrowRight", 2)])
def test_the_arrows_step_from_the_question_that_is_shown(serve, visit, setup, key, reached):
    game = stored_games.ScriptedGame(**setup)
    game.act("open")
    game.wait(1)
    game.say(QUESTIONS[0].lower().removesuffix("?"))
    game.say("bien sûr")
    game.wait(1)
    game.close()
    page = visit(serve(game="yesno", resume=True))
    expect(page.locator(".question")).to_have_text(QUESTIONS[1])
    page.keyboard.press(key)
    expect(page.locator(".question")).to_have_text(QUESTIONS[reached])


def test_the_table_opens_a_card_that_no_bell_announced(serve, visit):
    game = stored_games.ScriptedGame(answers_only=False, own_cards=True)
    for line in ("tu aimes les pommes rouges", "bien sûr", "ton vélo roule vite"):
        game.say(line)
    game.close()
    page = visit(serve(game="yesno", resume=True))
    expect(page.locator(".ask")).to_contain_text("personne n'a sonné")
    page.get_by_role("button", name="Oui, on joue").click()
    expect(page.locator(".ask")).to_have_count(0)
