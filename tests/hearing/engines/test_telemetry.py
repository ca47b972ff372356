"""onnxruntime contacts its makers unless a variable is set before it is imported."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[3]
IMPORTERS = [
    ".".join(path.relative_to(ROOT).with_suffix("").parts)
    for folder in ("referee", "bench", "fixtures")
    for path in sorted((ROOT / folder).rglob("*.py"))
    if re.search(r"^\s*(import|from) onnxruntime", path.read_text(encoding="utf-8"), re.MULTILINE)
]


@pytest.mark.parametrize("module", sorted({"referee.hearing.engines.parakeet.engine", *IMPORTERS}))
def test_telemetry_is_off_by_the_time_that_onnxruntime_is_imported(module, tmp_path):
    stand_in = "import os; print(os.environ['ORT_DISABLE_TELEMETRY']); raise SystemExit"
    (tmp_path / "onnxruntime.py").write_text(stand_in, encoding="utf-8")
    environment = os.environ | {"PYTHONPATH": str(tmp_path), "ORT_DISABLE_TELEMETRY": "0"}
    done = subprocess.run([sys.executable, "-c", f"import {module}"], cwd=ROOT, env=environment, capture_output=True)
    assert done.stdout.strip() == b"1", done.stderr
