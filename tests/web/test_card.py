"""A reader who has only the screen to read from."""

import pytest

from tests.support.browser import expect
from tests.support.scripted import stored_games
from tests.support.scripted.yesno_game import ANA, GAME, HARMLESS, ScriptedGame
from tests.web.pages import (
    SMALL_LAPTOP,
    enter_players,
    expect_squares,
    expect_whole,
    join_link,
    open_card,
    seated_phone,
)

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


def test_the_reader_runs_a_card_from_a_phone(serve, visit, setup):
    players = ["Ana", {"name": "Luc", "head_start": 2}, {"name": "Zoé", "head_start": 2}]
    laptop = visit(serve(game="yesno", setup=setup | {"players": players}))
    phone = seated_phone(visit, join_link(laptop), "Ana")
    for page in (laptop, phone):
        expect(page.locator(".questions li")).to_have_text(QUESTIONS)
    expect(phone.locator(".advice")).to_contain_text("Zoé répond")
    phone.get_by_label("Qui répond").select_option(label="Luc")
    expect(phone.locator(".advice")).to_contain_text("Luc répond")

    phone.tap("#open")
    phone.tap("#following")
    for page in (laptop, phone):
        expect(page.locator('[aria-current="true"]')).to_have_text(QUESTIONS[1])
    expect_whole(phone, "html", ".questions")
    phone.tap("#close")
    phone.get_by_role("button", name="Sans faute").tap()
    expect_squares(laptop, 0, 3, 2)
    expect(phone.locator(".card")).to_be_hidden()
    phone.tap("#nod")
    expect_squares(laptop, 0, 2, 3)


def test_a_screen_that_all_can_see_shows_no_more_than_the_reader_needs(serve, visit, setup):
    laptop = visit(serve(game="yesno", setup=setup))
    enter_players(laptop, ["Ana", "Luc"])
    laptop.locator("label", has_text="Tout le monde").click()
    laptop.click("#start")
    expect(laptop.locator(".card-text p")).to_have_text([QUESTIONS[0]])
    phone = seated_phone(visit, join_link(laptop), "Ana")
    expect(phone.locator(".questions li")).to_have_text(QUESTIONS)
    expect(laptop.locator(".card-text p")).to_have_text(["Ana lit sur son téléphone."])

    open_card(laptop)
    laptop.keyboard.press("v")
    expect(laptop.locator(".card-text p")).to_have_text(QUESTIONS)
    laptop.keyboard.press("s")
    expect(laptop.locator(".card-text p")).to_have_text([QUESTIONS[0]])
    laptop.click("#leave")
    laptop.get_by_role("button", name="Quitter", exact=True).click()
    expect(laptop.get_by_role("radio", name="Tout le monde")).to_be_checked()


def test_a_card_too_long_for_the_screen_keeps_the_next_question_in_sight(serve, visit, home):
    deck = home / "long.txt"
    deck.write_text("".join(f"Tu as {count} chats ?\n" for count in range(30)), encoding="utf-8")
    laptop = visit(serve(game="yesno", setup={"players": ["Ana", "Luc"], "decks": [str(deck)]}), SMALL_LAPTOP)
    phone = seated_phone(visit, join_link(laptop), "Ana")
    open_card(laptop)
    for _ in range(25):
        laptop.keyboard.press("ArrowRight")
    for page in (laptop, phone):
        expect(page.locator(".question")).to_contain_text("25")
        for line in (".question", ".question + li"):
            expect(page.locator(line)).to_be_in_viewport(ratio=0.9)


def test_a_second_tap_on_open_does_not_land_on_the_buzzer(serve, visit, setup):
    laptop = visit(serve(game="yesno", setup=setup | {"players": ["Ana", "Luc"]}))
    phone = seated_phone(visit, join_link(laptop), "Ana", before=lambda page: page.clock.install())
    expect(phone.locator("#open")).to_be_visible()
    phone.clock.pause_at(phone.evaluate("Date.now() / 1000 + 60"))
    phone.tap("#open")
    expect(phone.locator("#close")).to_be_visible()
    expect(phone.locator(".in-hand > [inert]")).to_have_count(2)
    phone.clock.run_for(500)
    expect(phone.locator(".in-hand > [inert]")).to_have_count(0)
