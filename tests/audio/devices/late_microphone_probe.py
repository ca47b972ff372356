"""Run under the virtual microphone: a table starts before the sound server can be reached, and prints what it shows."""

import json
import os
import signal
import tempfile
from pathlib import Path

from referee.core.clock import RATE
from referee.session.audio_setup import AudioSetup
from tests.support.running_table import running

if __name__ == "__main__":
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    with tempfile.TemporaryDirectory() as folder:
        server, plug = os.environ["PULSE_SERVER"].removeprefix("unix:"), Path(folder, "socket")
        os.environ["PULSE_SERVER"] = f"unix:{plug}"
        with running(AudioSetup()) as table:
            before = table.snapshot.status
            plug.symlink_to(server)
            table.until(lambda snapshot: snapshot.status.level > 0, timeout=30)
            table.let_pass(RATE // 2)
            table.test_ring().result()
            after = table.snapshot.status
    print(json.dumps([[each.failure is None, bool(each.microphone), bool(each.speaker)] for each in (before, after)]))
