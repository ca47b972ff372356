"""What a phone may know and do."""

import json

import httpx
import pytest
from websockets.exceptions import ConnectionClosed

from referee.web.phones import phone
from referee.web.server import channel

FORBIDDEN = "ne peut pas"


@pytest.fixture
def laptop(serve, client):
    laptop = client(serve(game="yesno", setup={"players": ["Ana", "Luc", "Zoé"]}))
    laptop.view = laptop.state(lambda state: state["view"])["view"]
    return laptop


@pytest.fixture
def link(laptop):
    return laptop.link()


def sit(phone, name):
    phone.send("sit", name=name)
    phone.key = phone.next("seated")["key"]
    phone.view = phone.state(lambda state: state["name"] == name)["view"]
    return phone


def closing_code(phone):
    with pytest.raises(ConnectionClosed) as closed:
        phone.next("nothing")
    return closed.value.rcvd.code


def test_no_port_is_open_to_phones_until_asked(serve, client):
    assert client(serve()).state()["phones"] == {
        "open": False,
        "links": [],
        "reached": False,
        "seats": [],
        "awaited": [],
    }
    assert client(serve(lan=True)).state()["phones"]["open"]


@pytest.mark.parametrize("token", ["", "wrong", "%C3%A9"])
def test_a_wrong_token_is_told_nothing(client, link, token):
    stranger = client(link.partition("#")[0] + "#" + token)
    assert json.loads(stranger.socket.recv())["type"] == "refused"
    with pytest.raises(ConnectionClosed):
        stranger.socket.recv()


def test_only_the_reader_is_sent_the_card(client, laptop, link):
    question = laptop.view["card"]["text"]
    assert client(link).state()["view"] is None
    assert sit(client(link), "Ana").view["card"]["text"] == question
    assert question not in json.dumps(sit(client(link), "Zoé").view, ensure_ascii=False)


def test_a_phone_that_does_not_read_can_only_ring(client, link):
    luc = client(link)
    assert FORBIDDEN in luc.refusal("act", name="ring")
    sit(luc, "Luc")
    assert "pas à toi" in luc.refusal("act", name="open", seat=0)
    assert FORBIDDEN in luc.refusal("act", name="place", details={"seat": 1, "square": 9})
    for kind in ("start", "end", "pause", "listen", "phones", "free_seat", "microphone", "leave"):
        assert FORBIDDEN in luc.refusal(kind)
    assert FORBIDDEN in luc.refusal("sit", name="Ana")


def test_a_phone_rings_for_its_own_seat_whichever_it_names(client, laptop, link):
    luc = sit(client(link), "Luc")
    laptop.send("act", name="open")
    luc.state(lambda state: state["view"]["phase"] == "reading")
    luc.send("act", name="ring", seat=0)
    players = laptop.state(lambda state: state["view"]["ruling"])["view"]["players"]
    assert [player["out"] for player in players] == [False, True, False]


def test_a_seat_is_kept_for_its_key_until_the_laptop_frees_it(client, laptop, link):
    first = sit(client(link), "Luc")
    first.socket.close()
    second = client(link)
    assert "déjà" in second.refusal("sit", name="Luc")
    assert "pas à la table" in second.refusal("sit", name="Bob")
    back = client(link, key=first.key)
    assert back.state()["name"] == "Luc"

    laptop.send("free_seat", name="Luc")
    assert back.state(lambda state: state["name"] is None)["view"] is None
    assert sit(second, "Luc").view["seat"] == 1


def test_switching_phones_off_closes_the_port_and_voids_the_code(client, laptop, link):
    luc = sit(client(link), "Luc")
    laptop.send("phones", open=False)
    closing_code(luc)
    with pytest.raises(httpx.ConnectError):
        httpx.get(link, trust_env=False)
    laptop.state(lambda state: not state["phones"]["open"])
    assert laptop.link().partition("#")[2] != link.partition("#")[2]


@pytest.mark.parametrize(
    ("message", "code"),
    [
        (json.dumps({"type": "sit", "name": "x" * phone.MAX_MESSAGE_BYTES}), channel.TOO_BIG),
        ("ring", channel.MALFORMED),
        (b"{}", channel.MALFORMED),
        ('{"type": 3}', channel.MALFORMED),
        ('{"type": "pong", "id": 0, "clock": NaN}', channel.MALFORMED),
        ('{"type": "pong", "id": 0, "clock": 1e999}', channel.MALFORMED),
        ('{"type": "sit", "name": "\\ud800"}', channel.MALFORMED),
    ],
    ids=["big", "words", "bytes", "typeless", "nan", "infinite", "surrogate"],
)
def test_a_bad_message_closes_that_socket_alone(client, link, message, code):
    rude = client(link)
    rude.socket.send(message)
    assert closing_code(rude) == code
    assert sit(client(link), "Luc").view


def test_a_flood_closes_the_socket(client, link):
    rude = client(link)
    with pytest.raises(ConnectionClosed) as closed:
        for _ in range(100_000):
            rude.send("pong", id=-1, clock=0)
        rude.next("nothing")
    assert closed.value.rcvd.code == channel.TOO_FAST


def test_the_number_of_phones_is_bounded(client, link, monkeypatch):
    monkeypatch.setattr(phone, "MAX_PHONES", 1)
    client(link).state()
    assert "Trop de téléphones" in client(link).next("refused")["text"]


def test_each_of_forty_players_has_a_seat_before_the_game_and_rings_for_their_team(serve, client):
    names = [f"J{number}" for number in range(40)]
    setup = {"players": names, "classroom": {"teams": 2, "teacher_reads": True}, "rules": {"mode": "race"}}
    laptop = client(serve(), max_queue=None)
    laptop.send("open", game="yesno")
    laptop.send("draft", game="yesno", setup=setup)
    link = laptop.link()
    phones = [client(link, max_queue=None) for _ in names]
    for each, name in zip(phones, names, strict=True):
        each.send("sit", name=name)
    laptop.state(lambda state: sum(seat["online"] for seat in state["phones"]["seats"]) == 40)
    laptop.send("start", game="yesno", setup=setup)
    laptop.send("act", name="open")
    laptop.state(lambda state: state["view"] and state["view"]["phase"] == "reading")
    assert FORBIDDEN in phones[0].refusal("act", name="finish")
    phones[39].send("act", name="ring")
    view = laptop.state(lambda state: state["view"]["ruling"] or state["view"]["ask"])["view"]
    assert "Équipe bleue a sonné" in (view["ruling"] or view["ask"])["text"]
