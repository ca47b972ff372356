"""What was released still works: each fact that a release showed is true of today's program."""

import shutil
from pathlib import Path

import pytest

from tests.released.surface import PARTS, shape
from tests.support.models import quick_whisper

RELEASE = Path(__file__).parents[1] / "samples" / "release-0.1.0"
SLOW_PARTS = [pytest.param(part, marks=pytest.mark.slow) for part in ("json", "routes")]


@pytest.mark.parametrize("part", ["flags", "python", "stored", *SLOW_PARTS])
def test_nothing_that_was_released_is_gone(part, home, no_portaudio):
    quick_whisper()
    shutil.copytree(RELEASE / "home", home, dirs_exist_ok=True)
    released = (RELEASE / f"{part}.txt").read_text(encoding="utf-8").splitlines()
    assert released
    assert sorted(set(released) - set(PARTS[part]())) == []


@pytest.mark.parametrize("today", [{"calls": [{"begin": 1.5}]}, {"calls": [{"start": "1.5"}]}, {"calls": []}])
def test_a_field_that_is_renamed_retyped_or_gone_is_noticed(today):
    assert set(shape("judge", {"calls": [{"start": 1.5}]})) - set(shape("judge", today))
