"""Who is let in. Clients that are not on loopback are only described to the guard: nothing leaves the machine."""

import asyncio

import httpx
import pytest
from starlette.responses import PlainTextResponse
from websockets.exceptions import InvalidStatus

from referee.web.server.guard import MAX_BODY_BYTES, Guard


def status(laptop_only, client="127.0.0.1", **headers):
    sent = []

    async def send(message):
        sent.append(message)

    headers = {"host": "127.0.0.1:8470"} | {name.replace("_", "-"): value for name, value in headers.items()}
    raw = [(name.encode(), value.encode()) for name, value in headers.items()]
    scope = {"type": "http", "client": (client, 5), "headers": raw}
    asyncio.run(Guard(PlainTextResponse("in"), laptop_only)(scope, None, send))
    return sent[0]["status"]


def get(address, **headers):
    return httpx.get(address, headers=headers, trust_env=False)


def test_only_this_machine_may_be_the_laptop():
    assert status(True) == status(True, host="localhost:8470") == 200
    assert status(True, client="192.168.1.30") == 403
    assert status(True, client="192.168.1.30", x_forwarded_for="127.0.0.1") == 403
    assert status(True, host="192.168.1.20:8470") == 403
    assert status(False, client="192.168.1.30", host="192.168.1.20:8471") == 200


@pytest.mark.parametrize("laptop_only", [True, False])
@pytest.mark.parametrize(
    ("headers", "expected"),
    [
        ({"host": "other.example:8470"}, 403),
        ({"host": "127.0.0.1.other.example"}, 403),
        ({"host": "other.example@127.0.0.1:8470"}, 403),
        ({"host": "127.0.0.1:8470; script-src *"}, 403),
        ({"host": ""}, 403),
        ({"origin": "http://other.example"}, 403),
        ({"origin": "http://127.0.0.1:9999"}, 403),
        ({"origin": "null"}, 403),
        ({"origin": "http://127.0.0.1:8470"}, 200),
        ({"sec_fetch_site": "cross-site", "sec_fetch_dest": "audio"}, 403),
        ({"sec_fetch_site": "same-site", "sec_fetch_dest": "iframe"}, 403),
        ({"sec_fetch_site": "cross-site", "sec_fetch_dest": "document"}, 200),
        ({"content_length": str(MAX_BODY_BYTES + 1)}, 413),
        ({"transfer_encoding": "chunked"}, 411),
    ],
)
def test_other_sites_and_large_bodies_are_refused(laptop_only, headers, expected):
    assert status(laptop_only, **headers) == expected


def test_both_ports_are_guarded(serve, client):
    address = serve()
    for each in (address, client(address).link()):
        assert "default-src 'none'" in get(each).headers["content-security-policy"]
        assert get(each, Host="other.example").status_code == 403
        with pytest.raises(InvalidStatus, match="403"):
            client(each, origin="http://other.example")


def test_the_phones_port_has_none_of_the_laptops_routes(serve, client):
    address = serve()
    link = client(address).link()
    for path in ("yesno/offer", f"qr.svg?link={link.replace('#', '%23')}"):
        assert get(address + path).status_code == 200
        assert get(link.partition("#")[0] + path).status_code == 404


def test_scripts_have_their_type_whatever_the_system_says(serve, monkeypatch):
    monkeypatch.setattr("starlette.responses.guess_type", lambda _: ("text/plain", None))
    assert get(serve() + "static/laptop/main.js").headers["content-type"].startswith("text/javascript")
