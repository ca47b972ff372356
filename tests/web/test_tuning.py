"""The tuning page in a real browser, with hums for speech."""

import re
import subprocess
import sys
import threading

import httpx
import pytest

from referee.core.thresholds import Thresholds
from referee.games.yesno.follow.speakers.known_voices import recall_voices
from referee.games.yesno.judge.scene import Scene
from referee.journal.stored import rule_later
from referee.models.progress import silent
from referee.session.table import Table
from referee.tuning.labelled.sources import gather
from referee.tuning.profiles import load_thresholds
from referee.web.backend import preparation
from referee.web.routes import tuning_workspace
from tests.support.browser import expect
from tests.support.hums import HIGH, LOW, USUAL, HumSpec, calibration_audio, judged_game, two_speakers, write_hums
from tests.web.pages import keep_texts


@pytest.fixture(autouse=True)
def hums(monkeypatch):
    monkeypatch.setattr(tuning_workspace, "choose", lambda *_: HumSpec())


def test_sliders_change_the_counts_each_error_plays_and_the_profile_is_put_to_use(serve, visit, tmp_path):
    page = visit(serve(path="/tune", takes=tuple(gather([str(two_speakers(tmp_path))], Scene(), silent))))
    missed, wrong = page.locator("#missed strong"), page.locator("#wrong strong")
    page.click("#details summary")
    expect(missed).to_have_text("0/24")
    expect(page.locator("#verdict")).to_contain_text("fait mieux")
    page.click("#present")
    expect(missed).to_have_text("16/24")
    page.locator(".curve .point").last.click()
    expect(wrong).to_have_text("4")
    expect(page.locator("#worse")).to_contain_text("sonne à tort 4 fois de plus")
    page.fill("#non_confidence", "0.995")
    expect(missed).to_have_text("12/24")
    expect(page.locator(".errors .badge.wrong")).to_have_count(2)

    page.locator(".errors li", has_text="À tort").first.get_by_role("button").click()
    page.wait_for_function("() => document.querySelector('audio').duration > 2")

    page.fill("#profile-name", "../x")
    page.click("#save")
    expect(page.locator("form .caution")).to_contain_text("ne peut pas nommer")
    page.fill("#profile-name", "Salon de Mamie")
    page.click("#save")
    expect(page.locator("#profile")).to_have_value("Salon de Mamie")
    assert load_thresholds(None, "whisper").non_confidence == 0.995
    expect(page.locator(".advice .hint").first).to_contain_text("Salon de Mamie")
    page.click("#present")
    expect(page.locator("#non_confidence")).to_have_value("0.995")


def test_the_page_opens_on_one_sentence_and_one_button_and_a_profile_can_be_deleted(serve, visit, tmp_path):
    page = visit(serve(path="/tune", takes=tuple(gather([str(two_speakers(tmp_path))], Scene(), silent))))
    expect(page.locator("#advice")).to_contain_text("24 fautes relevées sur 24 au lieu de 8")
    expect(page.locator("main .button:visible")).to_have_count(1)
    expect(page.locator(".curve")).to_be_hidden()
    page.click("#adopt")
    expect(page.locator("#advice")).to_contain_text("Gardez ce réglage")
    expect(page.locator("#adopt")).to_have_count(0)
    assert load_thresholds(None, "whisper").oui_confidence < LOW

    page.get_by_role("link", name="Profils").click()
    page.get_by_role("button", name="Effacer").click()
    page.click("#delete")
    expect(page.locator(".profiles li")).to_have_count(3)
    expect(page.locator("#profile")).to_have_value("Normal")
    assert load_thresholds(None, "whisper") == Thresholds()


def test_a_profile_chosen_during_the_download_is_the_one_that_judges(serve, client, monkeypatch):
    downloading, downloaded, used, use_engine = threading.Event(), threading.Event(), [], Table.use_engine

    def choose(engine, model, report, consent, speech):
        downloading.set()
        downloaded.wait(30)
        return HumSpec()

    monkeypatch.setattr(preparation, "choose", choose)
    monkeypatch.setattr(Table, "use_engine", lambda *given: used.append(given[-1]) or use_engine(*given))
    address = serve()
    assert downloading.wait(30)
    httpx.post(f"{address}tune/use", json={"name": "strict"}, trust_env=False).raise_for_status()
    downloaded.set()
    client(address).state(lambda state: state["engine"]["ready"])
    assert used == [load_thresholds("strict", "whisper")]


def test_a_review_of_ten_clips_becomes_the_labels_of_the_tuning(serve, visit, tmp_path):
    game = judged_game(tmp_path / "a.wav", ("oui", USUAL + 0.05), *[("non", HIGH)] * 11)
    rule_later(game, "overturn", {"moment": 0})
    page = visit(serve(path=f"/tune?game={game}"))
    for number, key in enumerate("2213111111", 1):
        expect(page.locator("#step")).to_have_text(f"Extrait {number} sur 10")
        page.keyboard.press(key)
    page.click("#tune")
    page.click("#details summary")
    page.click("#present")
    expect(page.locator("#wrong strong")).to_have_text("2")
    expect(page.locator("#missed strong")).to_have_text("0/9")


@pytest.mark.parametrize("overturned", [True, False])
def test_the_review_is_offered_only_after_an_overturned_call(serve, visit, client, overturned):
    address = serve(game="yesno", setup={"players": ["Ana", "Luc"], "rules": {"track": "...*"}})
    laptop = client(address, max_queue=None)
    laptop.state(lambda state: state["playing"])
    refused = httpx.post(f"{address}tune/calibrate", json={"players": ["Ana"]}, trust_env=False)
    assert "en cours" in refused.json()["error"]
    for name in ("open", "missed", "overturn" if overturned else "uphold"):
        laptop.send("act", name=name)
    laptop.send("act", name="place", details={"seat": 0, "square": 3})
    page = visit(address)
    expect(page.locator("#rematch")).to_be_visible()
    page.wait_for_load_state("networkidle")
    expect(page.locator("#improve")).to_be_visible(visible=overturned)


def test_a_calibration_prompts_each_player_and_is_kept_only_when_asked(serve, visit, tmp_path):
    page = visit(serve(path="/tune", input=calibration_audio(tmp_path / "a.wav", [1])))
    page.get_by_label("Joueur 1").fill("<i>Zoé")
    prompts = keep_texts(page, ".prompt")
    page.click("#calibrate")
    expect(page.locator("section:has(.prompt) progress")).to_be_visible()
    expect(page.locator("#results")).to_contain_text("5/5", timeout=60_000)
    assert "Silence" in prompts()[0] and "<i>Zoé, dis :Non." in prompts()
    assert load_thresholds(None, "whisper") == Thresholds()
    page.click("#save")
    expect(page.locator(".saved")).to_contain_text("calibration")
    assert load_thresholds(None, "whisper").oui_confidence < LOW
    assert recall_voices(["<i>Zoé"]) != ((),)


def test_a_failed_calibration_says_why_and_offers_nothing_to_save(serve, visit, tmp_path):
    talk = write_hums(tmp_path / "a.wav", ("jamais", 0.9, 1.0), gap_s=4.2)
    address = serve(path="/tune", input=talk)
    page = visit(address)
    page.get_by_label("Joueur 1").fill("Zoé")
    page.click("#calibrate")
    expect(page.locator("main .caution")).to_contain_text(re.compile("a échoué.*Zoé.*a entendu"), timeout=60_000)
    expect(page.locator("main .button")).to_have_text(["Recommencer"])
    assert httpx.post(f"{address}/save", json={"name": "salon"}, trust_env=False).status_code == 400


@pytest.mark.parametrize(
    ("route", "body"),
    [
        ("study", '{"game": "../.."}'),
        ("try", '{"thresholds": {}}'),
        ("propose", '{"budget": NaN}'),
        ("calibrate", '{"players": [{}]}'),
        ("use", '{"name": "\\ud800"}'),
        ("save", '{"name": "salon"}'),
        ("delete", '{"name": "normal"}'),
        ("review", "["),
    ],
)
def test_a_request_that_makes_no_sense_is_refused_in_words(serve, route, body):
    answer = httpx.post(f"{serve(path='/tune')}/{route}", content=body, trust_env=False)
    assert (answer.status_code, list(answer.json())) == (400, ["error"])


def test_a_job_is_wound_down_before_the_program_ends():
    program = """
import threading, time
from referee.models.progress import Progress
from referee.web.routes.job import Job

def work(job):
    try:
        while True:
            begun.set()
            time.sleep(0.3)
            job.report(Progress(None))
    finally:
        print("wound down", flush=True)

begun = threading.Event()
Job(work, None)
begun.wait()
"""
    assert (
        subprocess.run([sys.executable, "-c", program], capture_output=True, check=True).stdout.strip() == b"wound down"
    )
