"""Instant replay, the list of games and the review of one, in a real browser."""

import threading

import numpy as np
import pytest

from referee.core.clock import RATE, to_pcm
from referee.core.thresholds import Thresholds
from referee.journal import store
from referee.review.review import open_review
from referee.tuning.choice import choose
from referee.web.routes import review_workspace
from tests.support.browser import expect
from tests.support.hums import HumSpec, hum, judged_game
from tests.support.models import quick_whisper
from tests.support.scripted.stored_games import DOUBTFUL, ScriptedGame, knock_round, two_cards
from tests.support.speech import answer
from tests.web.pages import SMALL_LAPTOP, expect_squares, open_card

MARKUP = "<img src=x onerror=f()>"


@pytest.fixture
def review(serve, visit):
    return lambda game_id, **launch: visit(serve(path=f"/review?game={game_id}", **launch))


def expect_call(page, status):
    expect(page.locator(".dispute")).to_have_attribute("data-status", status)


def expect_playing(page, speed):
    page.wait_for_function(
        "speed => [...document.querySelectorAll('audio')].some(a => a.currentTime > 0 && a.playbackRate === speed)",
        arg=speed,
    )


@pytest.mark.parametrize("record", [True, False])
def test_two_keys_overturn_a_call_and_the_pawn_goes_back(serve, visit, record):
    page = visit(serve(game="yesno", setup={"players": ["Ana", MARKUP]}, record=record))
    open_card(page)
    page.keyboard.press("r")
    expect(page.get_by_text("rien à réécouter")).to_be_visible()
    page.keyboard.press("t")
    expect_squares(page, 1, 0)

    page.keyboard.press("r")
    dialog = page.get_by_role("dialog")
    expect(dialog.locator(".facts")).to_contain_text(MARKUP)
    expect(dialog.locator(".waveform mark")).to_be_visible()
    expect(page.locator("#hearing")).to_contain_text("En pause")
    with page.expect_request(lambda request: request.url.endswith("/play") and request.post_data_json["speed"] < 1):
        page.keyboard.press("l")
    page.keyboard.press("x")

    expect_squares(page, 0, 0)
    expect(dialog).to_be_hidden()
    expect(page.locator(".curtain")).to_be_hidden()
    serve.stop()
    assert len(store.game_folders()) == record
    if record:
        assert [moment.status for moment in open_review().moments] == ["overturned"]


def test_the_review_jumps_between_calls_and_takes_rulings(review):
    game = ScriptedGame(players=("Ana", MARKUP))
    game.play_card("souvent", "ben oui")
    game.act("open")
    game.wait(1)
    game.say("oui", DOUBTFUL)
    game.say("le mardi")
    game.act("close")
    game.wait(5)
    page = review(game.close().id)
    expect_call(page, "called")
    expect(page.locator(".facts")).to_contain_text(MARKUP)
    expect(page.locator(".transcript mark")).to_have_text("oui")
    expect(page.locator(".timeline button")).to_have_count(2)
    expect_squares(page, 0, 0)
    page.keyboard.press("l")
    expect_playing(page, 0.6)

    page.keyboard.press("ArrowRight")
    expect_call(page, "doubtful")
    expect(page.locator(".transcript")).to_contain_text("le mardi")
    expect_squares(page, 1, 0)

    page.keyboard.press("ArrowLeft")
    page.keyboard.press("x")
    expect_call(page, "overturned")
    expect_squares(page, 1, 1)  # the first card goes to its answerer, and the second stands

    page.keyboard.press("s")
    page.get_by_text("mardi").click()
    page.keyboard.press("f")
    page.keyboard.press("2")
    expect_call(page, "added")
    stored = open_review(game.id)
    word, added = stored.words[-1].word, next(each.call for each in stored.moments if each.status == "added")
    assert added.fault == "non" and added.start <= word.start <= added.end

    page.keyboard.press("e")
    with page.expect_download() as download:
        page.get_by_role("group", name="Toute la partie").get_by_role("button", name="Audacity").click()
    assert download.value.suggested_filename == f"{game.id}.txt"
    assert "overturned: oui" in download.value.path().read_text(encoding="utf-8")


def test_the_list_deletes_and_resumes(serve, visit):
    kept, doomed = two_cards(), two_cards(players=(MARKUP, "Luc"))
    page = visit(serve(path="/review"))
    expect(page.locator(".space")).to_contain_text("2 Go")
    row = page.locator(f'[data-game="{doomed.id}"]')
    expect(row).to_contain_text(MARKUP)
    row.get_by_role("button", name="Effacer").click()
    page.get_by_role("dialog").get_by_role("button", name="Effacer").click()
    expect(row).to_be_hidden()
    assert [folder.name for folder in store.game_folders()] == [kept.id]

    page.get_by_role("button", name="Reprendre").click()
    expect_squares(page, 2, 0)
    page.keyboard.press("r")  # its audio now comes from the disk
    expect(page.locator(".waveform mark")).to_have_text("ben oui")


def test_knock_is_reviewed_in_english_and_replayed_at_the_table(review):
    game_id = knock_round().recorder.game_id
    page = review(game_id, language="en")
    expect(page.locator(".facts")).to_contain_text("Luc")
    expect(page.locator(".still .pile")).to_be_visible()
    page.get_by_role("button", name="Uphold").click()
    expect_call(page, "upheld")

    page.get_by_role("link", name="All games").click()
    page.get_by_role("button", name="Resume").click()
    page.click("#replay")
    expect_call(page, "upheld")


def test_the_winners_screen_leads_to_a_review_that_can_take_the_win_back(serve, visit):
    game = ScriptedGame(rules={"track": "..*"})
    game.play_card("oui")
    game.play_card("jamais", "non")
    game.close()
    page = visit(serve(game="yesno", resume=True))
    open_card(page)
    page.keyboard.press("t")
    page.get_by_role("link", name="Revoir la partie").press("Enter")
    page.locator(".calls button").last.click()
    page.keyboard.press("x")
    expect_call(page, "overturned")
    page.get_by_role("link", name="Jouer").click()
    expect_squares(page, 1, 1)
    expect(page.locator(".winner")).to_be_hidden()


def test_a_judged_recording_is_reviewed_with_the_keyboard_alone(review, tmp_path):
    page = review(judged_game(tmp_path / "salon.wav", ("jamais",), ("oui",)))
    expect_call(page, "called")
    expect(page.locator(".still")).to_have_count(0)
    cursor = page.get_by_role("slider")
    for key in ("Home", "ArrowUp", "ArrowRight"):
        cursor.press(key)
    expect(cursor).to_have_attribute("aria-valuenow", "1.2")
    page.keyboard.press("f")
    page.keyboard.press("1")
    expect_call(page, "added")
    assert open_review().moments[0].call.start == 1.2 * RATE
    page.keyboard.press("Space")
    expect_playing(page, 1)


def test_a_game_whose_audio_is_missing_says_so_and_still_takes_rulings(review):
    game = two_cards()
    for path in store.find_game(game.id).glob("*.flac"):
        path.unlink()
    page = review(game.id)
    expect(page.get_by_text("Le son manque")).to_be_visible()
    expect(page.locator("#hear")).to_be_disabled()
    page.keyboard.press("x")
    expect_call(page, "overturned")
    page.goto(page.url + "-gone")
    expect(page.get_by_text("Cette partie n'existe plus")).to_be_visible()


def expect_uncovered(element):
    expect(element).to_be_visible()
    assert element.evaluate(
        """element => {
            const { left, bottom } = element.getBoundingClientRect();
            return element.contains(document.elementFromPoint(left + 5, bottom - 5));
        }"""
    )


def test_a_second_opinion_comes_into_view_is_sought_once_and_outlives_a_failed_third(serve, visit, monkeypatch):
    ready, asked = threading.Event(), []

    def no_vosk(engine, model, report, speech):
        raise choose.NoModelError("Pas de réseau.", "No network.")

    monkeypatch.setattr(choose, "second_opinion", lambda report, heard_by, speech: ready.wait(60) and HumSpec())
    monkeypatch.setattr(choose, "require", no_vosk)
    page = visit(serve(path=f"/review?game={two_cards().id}"), SMALL_LAPTOP)
    page.on("request", lambda request: request.url.endswith("/opinion") and asked.append(request))
    expect_call(page, "called")
    page.keyboard.press("a")
    expect_uncovered(page.locator(".opinion progress"))
    page.keyboard.press("a")
    ready.set()
    expect_uncovered(page.get_by_text("La décision tient"))
    assert len(asked) == 1

    page.get_by_role("button", name="Demander à Vosk").click()
    expect_uncovered(page.get_by_text("Pas de réseau"))
    expect(page.locator(".readings > div")).to_have_count(2)


def test_a_second_opinion_that_only_doubts_says_so(review, monkeypatch, tmp_path):
    game = judged_game(tmp_path / "oui.wav", ("oui",))
    strictest = Thresholds(oui_confidence=1.0)  # which no hum reaches
    first_engines = []
    monkeypatch.setattr(
        choose, "second_opinion", lambda report, heard_by, speech: first_engines.append(heard_by) or HumSpec()
    )
    monkeypatch.setattr(review_workspace, "load_thresholds", lambda name, engine, speech: strictest)
    page = review(game)
    expect_call(page, "called")
    page.keyboard.press("a")
    expect(page.get_by_text("n'aurait pas sonné")).to_be_visible()
    assert first_engines == ["whisper"]


def test_a_real_second_opinion_stands_beside_the_first_ruling(review, monkeypatch):
    """The script says "oui" where the audio says something else."""
    spec, said = quick_whisper(), to_pcm(answer("bien-sur"))
    monkeypatch.setattr(choose, "second_opinion", lambda report, heard_by, speech: spec)
    room = np.zeros(30 * RATE, np.int16)
    room[6 * RATE : 6 * RATE + len(said)] = said
    game = ScriptedGame(sound=lambda start, end: room[start:end])
    game.play_card("ben oui")
    page = review(game.close().id)
    expect_call(page, "called")
    page.keyboard.press("a")
    expect(page.locator(".readings > div")).to_contain_text(["ben oui", "bien sûr"], timeout=90_000)
    expect(page.get_by_text("Les deux écoutes diffèrent")).to_be_visible()
    assert open_review(game.id).moments[0].status == "called"


def test_the_review_says_who_moved_and_who_wins_and_keeps_an_opinion_on_an_added_oui(review, monkeypatch):
    monkeypatch.setattr(choose, "second_opinion", lambda report, heard_by, speech: HumSpec())
    room, oui = np.zeros(60 * RATE, np.int16), to_pcm(hum("oui"))
    room[6 * RATE : 6 * RATE + len(oui)] = oui
    players = ("Ana", {"name": "Luc", "head_start": 1}, "Zoé")
    game = ScriptedGame(players, sound=lambda start, end: room[start:end], rules={"track": "..*"})
    for said in ("louis", "jamais", "souvent"):
        game.play_card(said)
    page = review(game.close().id)
    expect(page.locator(".result")).to_have_text("Luc a gagné. Cases : Ana 1, Luc 2, Zoé 1.")
    expect(page.locator(".transcript small")).to_contain_text("Zoé")

    page.get_by_text("louis").click()
    page.keyboard.press("f")
    page.keyboard.press("1")
    expect(page.locator(".result span")).to_have_text(
        "Ana passe de 1 à 2. Luc passe de 2 à 1. Zoé passe de 1 à 0. Ana a gagné."
    )
    expect_squares(page, 2, 1, 0)
    expect(page.locator(".calls")).to_contain_text("Zoé « oui »")
    page.keyboard.press("a")
    expect(page.get_by_text("Les deux écoutes sont d'accord")).to_be_visible()
    page.reload()
    expect(page.locator(".readings > div")).to_contain_text(["La table", "Second avis"])
    page.get_by_role("link", name="Toutes les parties").click()
    expect(page.locator("li .result")).to_have_text("Ana a gagné. Cases : Ana 2, Luc 1, Zoé 0.")
