"""The routes of disputes and recorded games, without a browser."""

import io
import re
import threading
import time

import httpx
import numpy as np
import pytest
import soundfile

from referee.core.clock import RATE
from referee.journal import store
from referee.review.review import open_review
from referee.tuning.choice import choose
from referee.web.routes import disputes, review
from tests.support.scripted.stored_games import ScriptedGame, noise, two_cards

# One client, as making one is slow.
HTTP = httpx.Client(trust_env=False, timeout=30, limits=httpx.Limits(max_keepalive_connections=0))


def ask(address, path, body=None, **headers):
    method, url = "GET" if body is None else "POST", address.partition("#")[0].rstrip("/") + path
    return HTTP.request(method, url, json=body, headers=headers)


@pytest.fixture
def address(serve):
    """The server as `referee replay` starts it."""
    return serve(path="/review").removesuffix("review")


def a_live_call(serve, client, **launch):
    address = serve(game="yesno", setup={"players": ["Ana", "Luc"]}, **launch)
    laptop = client(address)
    laptop.state(lambda state: state["view"])
    laptop.send("act", name="open")
    opened = laptop.next("status")["position"]
    laptop.next("status", lambda status: status["position"] > opened + 0.5)
    laptop.send("act", name="nod")
    return address, laptop, laptop.state(lambda state: state["view"]["ruling"])


def test_neither_phones_nor_other_sites_reach_any_route(serve, client):
    game = two_cards()
    address = serve()
    phones = client(address).link()
    fill = {"game": game.id, "moment": "0", "ticket": "1", "kind": "wav"}
    for route in [*review.ROUTES, *disputes.ROUTES]:
        path = re.sub(r"{(\w+)(:int)?}", lambda name: fill[name[1]], route.path)
        body = {"name": "overturn", "moment": 0} if "POST" in route.methods else None
        assert ask(phones, path, body).status_code == 404, path
        for foreign in (
            {"Origin": "http://other.example"},
            {"Host": "other.example"},
            {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "audio"},
        ):
            assert ask(address, path, body, **foreign).status_code == 403, path
    assert [moment.status for moment in open_review(game.id).moments] == ["called"]
    assert ask(address, f"/review/games/{game.id}/calls/0").status_code == 200


def test_bad_requests_are_explained_and_change_nothing(address):
    game = two_cards()
    route = f"/review/games/{game.id}"
    for path, body in [
        ("/review/games/%2E%2E", None),
        ("/review/games/%2E%2E/delete", {}),
        (f"{route}/view?at=nan", None),
        (f"{route}/view?at=soon", None),
        (f"{route}/peaks?start=9&end=2", None),
        (f"{route}/clip?start=0&end=9999", None),
        (f"{route}/calls/99", None),
        (f"{route}/export.exe", None),
        (f"{route}/calls/0/opinion", {"engine": "other"}),
        (f"{route}/rule", []),
        (f"{route}/rule", {"name": "place"}),
        (f"{route}/rule", {"name": "overturn"}),
        (f"{route}/rule", {"name": "overturn", "moment": 99}),
        (f"{route}/rule", {"name": "missed", "at": -1}),
        (f"{route}/rule", {"name": "missed", "at": 9999}),
        (f"{route}/rule", {"name": "missed", "at": 7, "fault": "other"}),
        ("/replay/calls", None),
        ("/replay/calls/0/play", {"speed": 1}),
        ("/replay/deafen", {"seconds": 1e9}),
        ("/replay/opinions/4", None),
    ]:
        answer = ask(address, path, body)
        assert answer.status_code == 400 and answer.json()["error"], path
    assert open_review(game.id).stored.state == game.state


def test_the_exports_of_a_call_and_of_the_game(address):
    route = f"/review/games/{two_cards().id}"
    account = ask(address, route).json()
    clip = account["moments"][0]["clip"]
    samples, rate = soundfile.read(io.BytesIO(ask(address, f"{route}/calls/0/export.wav").content), dtype="int16")
    assert rate == RATE
    assert np.array_equal(samples, noise(round(clip["start"] * RATE), round(clip["end"] * RATE)))
    assert soundfile.info(io.BytesIO(ask(address, f"{route}/export.wav").content)).duration > clip["end"] + 5
    assert ask(address, f"{route}/export.txt").text.endswith("\toui\n")
    subtitles = ask(address, f"{route}/export.vtt").text
    assert "jamais" in subtitles and "secret" not in subtitles
    assert "jamais" not in ask(address, f"{route}/calls/0/export.vtt").text
    page = ask(address, f"{route}/calls/0/export.html")
    assert "data:audio/wav" in page.text and page.headers["content-disposition"] == "attachment"


def test_a_deleted_game_is_no_longer_served(address):
    route = f"/review/games/{two_cards().id}"
    assert ask(address, f"{route}/export.vtt").status_code == 200
    assert ask(address, f"{route}/delete", {}).status_code == 200
    assert ask(address, f"{route}/export.vtt").status_code == 400


def test_a_game_being_played_takes_rulings_but_is_not_deleted_or_swept_away(serve, client):
    older = two_cards()
    address, laptop, state = a_live_call(serve, client)
    route = f"/review/games/{state['game_id']}"
    assert "en cours" in ask(address, f"{route}/delete", {}).json()["error"]
    assert "en cours" in ask(address, f"/review/games/{older.id}/resume", {}).json()["error"]
    account = ask(address, f"{route}/rule", {"name": "overturn", "moment": 0}).json()
    assert [moment["status"] for moment in account["moments"]] == ["overturned"]
    laptop.state(lambda state: [player["square"] for player in state["view"]["players"]] == [0, 0])


def test_a_finished_game_is_not_resumed(address):
    game = ScriptedGame(rules={"track": "..*"})
    while not game.game.is_over(game.state):
        game.play_card("oui")
    assert "finie" in ask(address, f"/review/games/{game.close().id}/resume", {}).json()["error"]


def test_the_referee_is_deaf_to_a_clip_that_the_page_plays(serve, client):
    address, laptop, state = a_live_call(serve, client)
    ask(address, "/replay/deafen", {"seconds": 60})
    began = laptop.next("status", lambda status: status["playing"])["position"]
    laptop.next("status", lambda status: status["position"] > began + 0.6)
    ask(address, "/replay/stop", {})
    laptop.next("status", lambda status: not status["playing"])
    serve.stop()
    lost = open_review(state["game_id"]).as_json("fr")["lost"]
    assert any(gap["start"] <= began + 0.1 and gap["end"] >= began + 0.4 for gap in lost)


def test_a_file_that_was_paused_for_a_replay_is_heard_again_afterwards(serve, client):
    address, laptop, state = a_live_call(serve, client)
    laptop.send("pause", paused=True)
    paused = laptop.next("status", lambda status: status["paused"])["position"]
    ask(address, "/replay/deafen", {"seconds": 1.5})
    laptop.next("status", lambda status: status["playing"])
    time.sleep(1.5)
    ask(address, "/replay/stop", {})
    laptop.send("act", name="open")
    laptop.send("pause", paused=False)
    laptop.next("status", lambda status: status["position"] > paused + 1.6)
    serve.stop()
    assert open_review(state["game_id"]).clip(round((paused + 1.2) * RATE), round((paused + 1.4) * RATE)).any()


def test_an_unrecorded_game_goes_on_while_a_second_opinion_is_sought(serve, client, monkeypatch):
    released = threading.Event()

    def no_model(report, heard_by, speech):
        released.wait(30)
        raise choose.NoModelError("Aucun modèle.", "No model.")

    monkeypatch.setattr(choose, "second_opinion", no_model)
    address, laptop, _ = a_live_call(serve, client, record=False)
    assert max(ask(address, "/replay/calls/0").json()["peaks"]) > 0
    opinion = f"/replay/opinions/{ask(address, '/replay/calls/0/opinion', {}).json()['ticket']}"
    laptop.send("act", name="open")
    laptop.state(lambda state: state["view"]["phase"] == "reading")
    assert ask(address, opinion).json()["running"]
    released.set()
    while (job := ask(address, opinion).json())["running"]:
        pass
    assert (job["error"], job["opinion"]) == ("Aucun modèle.", None)
    assert store.game_folders() == []
