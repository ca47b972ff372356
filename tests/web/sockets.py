"""A page's socket without the page."""

import json

from websockets.sync.client import connect

PATIENCE_S = 30


class Client:
    def __init__(self, address, query="", **options):
        self.socket = connect(f"ws://{address.split('/')[2]}/socket?{query}", proxy=None, **options).__enter__()

    def send(self, kind, **fields):
        self.socket.send(json.dumps({"type": kind, **fields}))

    def next(self, kind, wanted=lambda message: True):
        for _ in range(20 * PATIENCE_S):
            message = json.loads(self.socket.recv(PATIENCE_S))
            if message["type"] == kind and wanted(message):
                return message
        raise AssertionError(f"no such {kind} came")

    def state(self, wanted=lambda state: True):
        return self.next("state", wanted)

    def refusal(self, kind, **fields):
        self.send(kind, **fields)
        return self.next("error")["text"]

    def link(self):
        """For the laptop: switches the phones on."""
        self.send("phones", open=True)
        return self.state(lambda state: state["phones"]["links"])["phones"]["links"][0]
