"""A port that cannot be had, and clients that come and go."""

import asyncio
import contextlib
import errno
import socket
import struct
import sys

import pytest
from starlette.responses import PlainTextResponse

from referee.core.errors import InputError
from referee.web.server import port
from referee.web.server.port import Port, bind, run_loop

LOOPBACK = "127.0.0.1"
NO_LINGER = struct.pack("HH" if sys.platform == "win32" else "ii", 1, 0)  # closing then resets the connection


def test_a_port_that_cannot_be_had_says_why_in_both_languages(monkeypatch):
    def refusal(number):
        with pytest.raises(InputError) as refused:
            bind(LOOPBACK, number, or_any=False)
        return refused.value.text

    with socket.create_server((LOOPBACK, 0)) as held:
        busy = refusal(held.getsockname()[1])
    assert ("un autre programme l'occupe" in busy.fr, "another program is using it" in busy.en) == (True, True)
    assert "from 0 to 65535" in refusal(70_000).en

    def forbidden(_address):
        raise PermissionError

    monkeypatch.setattr(socket, "create_server", forbidden)
    assert "has reserved it" in refusal(80).en


@contextlib.asynccontextmanager
async def serving():
    opened = Port(PlainTextResponse("bonjour"), bind(LOOPBACK, 0, or_any=False), 1000)
    try:
        async with asyncio.timeout(30):
            yield opened.number
    finally:
        await opened.close()


async def answer(connection):
    reader, writer = connection
    with contextlib.closing(writer):
        writer.write(b"GET / HTTP/1.0\r\n\r\n")
        return (await reader.read()).rpartition(b"\n")[2]


def test_clients_that_hang_up_as_they_connect_leave_the_port_open():
    async def main():
        assert isinstance(asyncio.get_running_loop(), asyncio.SelectorEventLoop)
        async with serving() as number:
            for _ in range(5):
                with socket.create_connection((LOOPBACK, number)) as client:
                    client.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, NO_LINGER)
                await asyncio.sleep(0)
            assert await answer(await asyncio.open_connection(LOOPBACK, number)) == b"bonjour"

    run_loop(main())


@pytest.mark.parametrize("number", [errno.ECONNRESET, errno.ENOTCONN])
def test_a_client_that_is_gone_before_it_is_accepted_prints_nothing(number, monkeypatch, caplog):
    def fail_once(_listener):
        failing.undo()
        raise OSError(number, "gone")

    async def main():
        async with serving() as opened:
            failing.setattr(socket.socket, "accept", fail_once)
            assert await answer(await asyncio.open_connection(LOOPBACK, opened)) == b"bonjour"

    with monkeypatch.context() as failing:
        run_loop(main())
    assert caplog.text == ""


def test_a_connection_too_many_is_closed_though_it_says_nothing(monkeypatch):
    monkeypatch.setattr(port, "MOST_CONNECTIONS", 2)

    async def main():
        async with serving() as number:
            *kept, (reader, writer) = [await asyncio.open_connection(LOOPBACK, number) for _ in range(3)]
            with contextlib.closing(writer):
                assert await reader.read() == b""
            assert [await answer(each) for each in kept] == [b"bonjour"] * 2
            assert await answer(await asyncio.open_connection(LOOPBACK, number)) == b"bonjour"

    run_loop(main())
