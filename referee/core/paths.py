"""Where things are kept. Nothing here creates a folder."""

import os
from pathlib import Path

import platformdirs

from referee.core.text import USUAL_SPEECH

_PACKAGE = Path(__file__).resolve().parent.parent


def home() -> Path:
    """Recorded games, profiles, settings and the players' decks."""
    return Path(os.environ.get("REFEREE_HOME") or platformdirs.user_data_dir("referee", appauthor=False)).expanduser()


def home_of(speech: str) -> Path:
    """What is kept apart for each language that is played in: profiles and calibrated voices."""
    return home() if speech == USUAL_SPEECH else home() / "speech" / speech


def cache() -> Path:
    """Models and the results of their trials: all that can be fetched or computed again."""
    return Path(os.environ.get("REFEREE_CACHE") or platformdirs.user_cache_dir("referee", appauthor=False)).expanduser()


def bundled(relative: str) -> Path:
    """A file or folder that ships with the program, named as from the root of a checkout."""
    in_wheel = _PACKAGE / "bundled"
    return (in_wheel if in_wheel.is_dir() else _PACKAGE.parent) / relative
