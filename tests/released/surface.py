"""What a user or another program can see of the referee, one fact a line.

It uses the public surface alone, so the same code questions a release and today's program. Each `*_facts` function
expects REFEREE_HOME to name a copy of the release's sample home.
"""

import contextlib
import dataclasses
import hashlib
import importlib
import inspect
import io
import json
import os
import subprocess
import sys
import time
from pathlib import Path
from urllib.parse import quote

import httpx
import numpy as np
import soundfile
from typer.main import get_command
from websockets.sync.client import connect

import referee
from referee.cli.main import COMMANDS, run

AUDIO = Path(__file__).parents[2] / "fixtures" / "audio"
TINY = ("--engine", "whisper", "--model", "tiny")
PATIENCE_S = 120
UNPROMISED = {"view"}  # the manual says that its shape may change
WORDING = {"label", "rule", "title", "bytes"}  # fields that stay, but whose values are not the user's data
# No flag keeps the phones' port on loopback.
SERVE = """
import pathlib, sys
from referee.web import Launch, serve
serve(Launch(port=0, browser=False, lan_host="127.0.0.1", model="tiny", input=pathlib.Path(sys.argv[1])))
"""


def leaves(value, path=""):
    if isinstance(value, dict):
        for key, item in value.items():
            yield from leaves(None if key in UNPROMISED else item, f"{path}.{key}")
    elif isinstance(value, list) and value:
        for number, item in enumerate(value):
            yield from leaves(item, f"{path}[{number}]")
    else:
        yield path, value


def shape(name, value, path=""):
    """Each field, and the kind of what it holds."""
    if isinstance(value, dict):
        for key, item in value.items():
            yield f"{name} {path}.{key}"
            if key not in UNPROMISED:
                yield from shape(name, item, f"{path}.{key}")
    elif isinstance(value, list):
        for item in value:
            yield from shape(name, item, f"{path}[]")
    elif value is not None:
        yield f"{name} {path}: {({bool: 'boolean', str: 'text'}).get(type(value), 'number')}"


def printed(*arguments):
    out = io.TextIOWrapper(io.BytesIO(), "utf-8")
    with contextlib.redirect_stdout(out):
        assert run(list(map(str, arguments))) == 0, arguments
    out.seek(0)
    return out.read()


def objects(*arguments):
    return [json.loads(line) for line in printed(*arguments, "--json").splitlines()]


def home():
    return Path(os.environ["REFEREE_HOME"])


def games():
    """The id of the sample of each kind of game."""
    return {game["game"]: game["id"] for game in objects("games")}


def spoken(path, *clips, lead_s=0.6, gap_s=1.0):
    parts = [np.zeros(round(lead_s * 16000))]
    for clip in clips:
        parts += [soundfile.read(AUDIO / clip)[0], np.zeros(round(gap_s * 16000))]
    audio = np.concatenate(parts)
    soundfile.write(path, audio + np.random.default_rng(0).normal(0, 3e-4, len(audio)), 16000)
    return path


def calibration(path):
    said = ("je-refuse-de-repondre.woman2", "oui.woman1", "huit.woman2", "non.woman1", "mon-nom.man2")
    return spoken(path, *(f"answers/{name}.wav" for name in said), lead_s=4.5)


def flag_facts(package="referee.cli.commands"):
    def of(name, command):
        yield name
        for parameter in command.params:
            if parameter.param_type_name == "argument":
                yield f"{name} takes {'several arguments' if parameter.nargs < 0 else 'an argument'}"
                continue
            for flag in (*parameter.opts, *parameter.secondary_opts):
                yield f"{name} {flag}{'' if parameter.is_flag else ' VALUE'}"
                if parameter.multiple:
                    yield f"{name} {flag} may be repeated"
        for word, inner in getattr(command, "commands", {}).items():
            yield from of(f"{name} {word}", inner)

    for name in COMMANDS:
        yield from of(name, get_command(importlib.import_module(f"{package}.{name}").app))
    for words in ("--version", "--help", "-h", "help", "aide", "judge -h", "--lang en cards", "cards --lang=en"):
        if printed(*words.split()):
            yield f"{words} answers"


def python_facts():
    for name in referee.__all__:
        public = getattr(referee, name)
        yield from (f"{name} is a {base.__name__}" for base in public.__mro__)
        if dataclasses.is_dataclass(public):
            yield from (f"{name} field {at} is {each.name}" for at, each in enumerate(dataclasses.fields(public)))
    for method in (referee.Referee.__init__, referee.Referee.judge_file, referee.Referee.judge_stream):
        for at, each in enumerate(inspect.signature(method).parameters.values()):
            place = "by name" if each.kind is each.KEYWORD_ONLY else f"at {at}"
            default = "" if each.default is each.empty else f", {each.default!r} by default"
            yield f"{method.__qualname__} takes {each.name} {place}{default}"
    try:
        referee.Referee(engine="none")
    except referee.InputError as error:
        yield from shape("InputError", {"text": {"fr": error.text.fr, "en": error.text.en}})


def stored_facts():
    """Values, and not only fields: what was stored must come back as it was."""
    for kind, game in games().items():
        for path, value in leaves(objects("replay", game)[0]):
            if path.rpartition(".")[2] not in WORDING:
                yield f"{kind} {path} = {json.dumps(value, ensure_ascii=False)}"
        printed("replay", game, "--export", sound := home() / f"{kind}.wav")
        yield f"{kind} audio {hashlib.sha256(soundfile.read(sound, dtype='int16')[0].tobytes()).hexdigest()}"
        printed("replay", game, "--export", labels := home() / f"{kind}.txt")
        yield from (f"{kind} label {line}" for line in labels.read_text(encoding="utf-8").splitlines())
    yield from (f"profile {each['name']}, default: {each['default']}" for each in objects("tune", "--list"))
    if "maison" in printed("cards"):
        yield "deck maison"


def json_facts():
    talk = spoken(home() / "talk.wav", "answers/mais-oui-bien-sur.child1.wav", "answers/non.woman1.wav")
    card = AUDIO / "rounds" / "card-velo.txt"
    knock = home() / "knock.wav"
    soundfile.write(knock, *soundfile.read(AUDIO / "knock" / "round-two-players.opus", frames=40_000))
    recording = games()["recording"]
    commands = {
        "games": ["games"],
        "replay": ["replay", recording],
        "replay --rejudge": ["replay", recording, "--rejudge", *TINY],
        "replay --second-opinion": ["replay", recording, "--second-opinion", "--call", 1, *TINY],
        "tune --list": ["tune", "--list"],
        "tune": ["tune", recording, "--save", "essai", *TINY],
        "tune --calibrate": [
            "tune",
            "--calibrate",
            "--players",
            "Ana",
            "--input",
            calibration(home() / "c.wav"),
            *TINY,
        ],
        "judge": ["judge", talk, knock, "--save", "--profile", "normal", *TINY],
        "judge --card": ["judge", AUDIO / "rounds" / "skips-question-oui.velo.opus", "--card", card, *TINY],
        "listen": ["listen", "--input", talk, "--profile", "normal", *TINY],
    }
    for name, arguments in commands.items():
        yield from shape(name, objects(*arguments))


class Server:
    """The real program behind its page, with the facts gathered from all that it is asked."""

    def __init__(self, address):
        self.address, self.facts, self.names = address.rstrip("/"), [], {}
        self._http = httpx.Client(trust_env=False, timeout=PATIENCE_S, limits=httpx.Limits(max_keepalive_connections=0))

    def ask(self, route, body=None, settled=True):
        """Of an answer that has not `settled`, only the names of the fields are noted."""
        method = "GET" if body is None else "POST"
        url = self.address + route.format(**self.names)
        reply = self._http.request(method, url, json=body)
        kind = reply.headers["content-type"].partition(";")[0]
        self.facts.append(f"{method} {route} answers {reply.status_code} with {kind}")
        if kind == "application/json" and not route.startswith("/review/games/{game}/view"):
            self.facts += shape(f"{method} {route}", reply.json() if settled else dict.fromkeys(reply.json()))
            return reply.json()
        return None

    def socket(self, query=""):
        return connect(f"{self.address.replace('http', 'ws')}/socket?{query}", proxy=None, max_queue=None)

    def wait_for(self, route):
        """Only the last answer is noted: the others depend on how fast the job goes."""
        noted, deadline = len(self.facts), time.monotonic() + PATIENCE_S
        while (job := self.ask(route))["running"]:
            assert time.monotonic() < deadline, job
            del self.facts[noted:]
            time.sleep(0.2)
        assert job["error"] is None, job


@contextlib.contextmanager
def served(recording):
    with subprocess.Popen([sys.executable, "-c", SERVE, recording], stdout=subprocess.PIPE, text=True) as program:
        try:
            yield Server(next(line for line in program.stdout if line.startswith("http://")).strip())
        finally:
            program.terminate()


def message(socket, kind, wanted=lambda _: True):
    deadline = time.monotonic() + PATIENCE_S
    while True:
        said = json.loads(socket.recv(max(0, deadline - time.monotonic())))
        assert said["type"] not in {"error", "refused"} - {kind}, said
        if said["type"] == kind and wanted(said):
            return said


def send(socket, kind, **fields):
    socket.send(json.dumps({"type": kind, **fields}))


def recorded_game_routes(server):
    for route in ("/", "/review", "/tune", "/static/icon.svg", "/yesno/offer", "/review/games", "/review/games/none"):
        server.ask(route)
    game = "/review/games/{game}"
    for route in ("", "/view?at=1", "/peaks?start=0&end=2", "/clip?start=0&end=2", "/calls/0"):
        server.ask(game + route)
    for route in (game, f"{game}/calls/0"):
        for kind in ("wav", "txt", "vtt", "html"):
            server.ask(f"{route}/export.{kind}")
    server.ask(f"{game}/rule", {"name": "overturn", "moment": 0})
    server.ask(f"{game}/rule", {"name": "missed", "at": 1.5, "fault": "si"})
    # Vosk, which the tests never download: any other engine would fetch a large model.
    server.names["ticket"] = server.ask(f"{game}/calls/0/opinion", {"engine": "vosk"})["ticket"]
    server.ask("/replay/opinions/{ticket}", settled=False)


def tuning_routes(server):
    server.ask("/tune/offer")
    server.ask("/tune/disputed")
    server.ask("/tune/study", {"game": server.names["game"]})
    server.wait_for("/tune/job")
    server.ask("/tune/propose", {"budget": 1})
    server.ask("/tune/try", {"thresholds": {"oui_confidence": 0.1}})
    server.names["number"] = server.ask("/tune/doubts")[0]["number"]
    server.ask("/tune/clip/{number}")
    server.ask("/tune/review", {"number": server.names["number"], "answer": "fine"})
    server.ask("/tune/save", {"name": "essai", "thresholds": {"oui_confidence": 0.6}})
    server.ask("/tune/calibrate", {"players": ["Ana"]})
    server.wait_for("/tune/job")
    server.ask("/tune/calibration")
    server.ask("/tune/stop", {})
    server.ask("/tune/use", {"name": "normal"})


def phone_routes(server, laptop):
    send(laptop, "phones", open=True)
    [link] = message(laptop, "state", lambda state: state["phones"]["links"])["phones"]["links"]
    server.names["link"] = quote(link, safe="")
    server.ask("/qr.svg?link={link}")
    address, _, token = link.partition("#")
    phones = Server(address)
    phones.ask("/")
    phones.ask("/static/icon.svg")
    server.facts += (f"phone {fact}" for fact in phones.facts)
    with phones.socket(f"token={token}") as phone:
        send(phone, "sit", name="Ana")
        for kind in ("seated", "ping"):
            server.facts += shape(f"phone {kind}", message(phone, kind))
        send(phone, "leave")
        server.facts += shape("phone error", message(phone, "error"))
        send(laptop, "language", language="en")
        server.facts += shape("phone state", message(phone, "state", lambda state: state["name"]))


def live_routes(server, laptop):
    send(laptop, "open", game="yesno")
    state = message(laptop, "state", lambda state: state["opened"])
    server.facts += (f"page.json {path} = {value}" for path, value in leaves(state["setup"]))
    send(laptop, "start", game="yesno", setup={"players": ["Ana", "Luc"], "answers_only": True})
    message(laptop, "state", lambda state: state["playing"])
    send(laptop, "act", name="open")
    opened = message(laptop, "status")["position"]
    server.facts += shape("laptop status", message(laptop, "status", lambda status: status["position"] > opened + 1))
    send(laptop, "act", name="nod")
    message(laptop, "state", lambda _: server.ask("/replay/calls"))
    for route in ("/replay/calls/0", "/replay/calls/0/clip"):
        server.ask(route)
    server.ask("/replay/calls/0/opinion", {"engine": "vosk"})
    server.ask("/replay/deafen", {"seconds": 1})
    server.ask("/replay/calls/0/play", {"speed": 1.0})
    server.ask("/replay/stop", {})
    phone_routes(server, laptop)
    send(laptop, "end")
    state = message(laptop, "state", lambda state: not state["playing"])
    server.facts += shape("laptop state", state | {"setup": None, "devices": None})
    server.ask("/review/games/{unfinished}/resume", {})
    message(laptop, "state", lambda state: state["game_id"] == server.names["unfinished"])
    server.ask("/review/games/{game}/delete", {})


def route_facts():
    kinds = games()
    with served(calibration(home() / "c.wav")) as server:
        server.names = {"game": kinds["recording"], "unfinished": kinds["yesno"]}
        with server.socket() as laptop:
            recorded_game_routes(server)
            tuning_routes(server)
            live_routes(server, laptop)
    return server.facts


PARTS = {"flags": flag_facts, "python": python_facts, "stored": stored_facts, "json": json_facts, "routes": route_facts}
