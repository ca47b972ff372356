"""Stands in for the trial's child process. A model's file `conduct` says how it behaves; with none, it passes."""

import json
import os
import sys
import time
from pathlib import Path

log, _speech, _engine, model, folder, *checker = sys.argv[1:]
with Path(log).open("a", encoding="utf-8") as file:
    print(model + "+" * len(checker), file=file)
script = Path(folder, "conduct")
conduct = script.read_text(encoding="utf-8") if script.exists() else ""

print(json.dumps({"done": 0, "total": 36}), flush=True)
if conduct == "abort":
    print("ASSERTION_FAILED in the decoder", file=sys.stderr, flush=True)
    os.abort()
if conduct == "hang":
    time.sleep(600)
if conduct == "raise":
    raise MemoryError
if conduct == "unloadable":
    print(json.dumps({"error": ["abîmé", "broken"], "on_page": ["abîmé", "broken"], "is_input": True}))
changes = {"deaf": {"caught": 2}, "eager": {"wrong": 20}, "slow": {"answer_cpu_s": 5.0}}.get(conduct, {})
if conduct == "spins" and os.environ.get("OMP_NUM_THREADS") != "1":
    changes = {"answer_cpu_s": 5.0}
print(json.dumps({"result": {"clips": 36, "faults": 18, "caught": 13, "wrong": 3, "answer_cpu_s": 0.3} | changes}))
