"""Run under the virtual microphone: makes its private sound server fail, and prints what the devices report."""

import json
import signal
import subprocess
import time

from referee.audio.devices.microphone import Microphone
from referee.audio.devices.speaker import Speaker
from referee.audio.source import Block
from referee.core.clock import RATE


def hear_until(happened):
    """Reads on until something happens to a chunk. Every chunk must follow on from the last."""
    global position
    deadline = time.monotonic() + 30
    for chunk in chunks:
        assert chunk.start == position and time.monotonic() < deadline, report
        position = chunk.end
        if happened(chunk):
            return


def is_sound(chunk):
    return isinstance(chunk, Block) and chunk.samples.any()


def break_and_mend(*command):
    subprocess.run(["pactl", *command, "1"], check=True)
    hear_until(lambda chunk: not isinstance(chunk, Block) and microphone.trouble and microphone.trouble.deaf)
    kind, since = microphone.trouble.kind, position
    hear_until(lambda _: position > since + RATE)  # the clock goes on
    subprocess.run(["pactl", *command, "0"], check=True)
    hear_until(is_sound)
    return {"during": kind, "deaf after": bool(microphone.trouble and microphone.trouble.deaf)}


if __name__ == "__main__":
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    speaker, microphone = Speaker("default"), Microphone("default")
    chunks, position, report = iter(microphone), 0, {}
    hear_until(is_sound)
    report["mute"] = break_and_mend("set-source-mute", "room.monitor")
    report["stall"] = break_and_mend("suspend-sink", "room")
    speaker.ring()
    hear_until(lambda _: microphone.level_db > -12)  # the bell's echo: restarting PortAudio left the speaker working
    microphone.close()
    speaker.close()
    print(json.dumps(report))
