"""Fixtures for the tests of models: a mirror on loopback, an empty cache and a scripted trial."""

import sys
import tempfile
from dataclasses import replace
from pathlib import Path

import pytest
from huggingface_hub import constants

from referee.models import prepare, sources
from referee.models.catalogue import catalogue
from referee.tuning.choice import background, trial
from tests.support.models import (
    HOLLOW_PARAKEET,
    HOLLOW_VOSK,
    HOLLOW_WHISPER,
    PUBLISHED_PARAKEET,
    Mirror,
    convert_hollow,
    remote_file,
    write_folder,
    zipped,
)

_SCRIPTED = Path(__file__).parent / "scripted"


@pytest.fixture
def mirror(monkeypatch, tmp_path):
    """Every engine downloads from here, and the user's hub cache is empty."""
    with Mirror() as server:
        monkeypatch.setenv("REFEREE_VOSK_MIRROR", server.address)
        monkeypatch.setenv("HF_ENDPOINT", server.address)
        monkeypatch.setenv("HF_HUB_CACHE", str(tmp_path / "hub"))
        monkeypatch.delenv("HF_HUB_OFFLINE", raising=False)
        monkeypatch.setattr(constants, "ENDPOINT", server.address)
        template = server.address + "/{repo_id}/resolve/{revision}/{filename}"
        monkeypatch.setattr(constants, "HUGGINGFACE_CO_URL_TEMPLATE", template)
        monkeypatch.setattr(constants, "HF_HUB_CACHE", str(tmp_path / "hub"))
        monkeypatch.setattr(constants, "HF_HUB_OFFLINE", False)
        yield server


@pytest.fixture
def cache(monkeypatch, tmp_path, mirror):
    """A computer with no model anywhere, whose user has an accent and a space in her name."""
    folder = tmp_path / "Zoé Dupré" / "cache"
    monkeypatch.setenv("REFEREE_CACHE", str(folder))
    monkeypatch.delenv("VOSK_MODEL_PATH", raising=False)
    monkeypatch.setattr(sources, "bundled", lambda relative: tmp_path / "checkout" / relative)
    (tmp_path / "tmp").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "tmp"))
    return folder


@pytest.fixture
def dropped(cache, tmp_path):
    """The checkout's models/ folder."""
    folder = tmp_path / "checkout" / "models"
    folder.mkdir(parents=True)
    return folder


@pytest.fixture
def publish(monkeypatch, mirror, cache):
    """Puts files on the mirror, and makes them what the catalogue expects of a model (by default, Vosk's)."""

    def publish(files=None, name=None):
        entry = catalogue().entries[name] if name else catalogue().default("vosk")
        if not isinstance(files, dict):
            files = {entry.files[0].name: files or zipped(HOLLOW_VOSK, f"{entry.name}/")}
        mirror.files |= files
        entry = replace(entry, files=tuple(remote_file(*file) for file in files.items()))
        monkeypatch.setitem(catalogue().entries, entry.name, entry)
        return entry

    return publish


@pytest.fixture
def trials(monkeypatch, tmp_path):
    """Replaces the recogniser in the trial's child process by a script. Returns who has been tried so far."""
    log = tmp_path / "trials.log"
    log.touch()
    monkeypatch.setattr(trial, "TRIAL_PROCESS", [sys.executable, str(_SCRIPTED / "trial_process.py"), str(log)])
    return lambda: log.read_text(encoding="utf-8").split()


@pytest.fixture
def parakeet(monkeypatch, publish, trials):
    """A Parakeet of a few bytes on the mirror, converted by a script, here and in the background process."""
    entry = replace(publish(PUBLISHED_PARAKEET, "parakeet"), kept=100, memory=0, library=None)
    monkeypatch.setitem(catalogue().entries, entry.name, entry)
    monkeypatch.setattr(prepare, "converter", lambda _: convert_hollow)
    monkeypatch.setattr(prepare, "engine_class", lambda _: None)
    command = [sys.executable, "-m", "tests.support.scripted.fetch_process", *trial.TRIAL_PROCESS]
    monkeypatch.setattr(background, "FETCH_PROCESS", command)
    return entry


@pytest.fixture
def install(cache):
    """Puts a hollow model of the catalogue in the cache. `conduct` is how it behaves in the scripted trial."""

    def install(name, conduct=""):
        files = {"vosk": HOLLOW_VOSK, "parakeet": HOLLOW_PARAKEET, "whisper": HOLLOW_WHISPER}
        own = {"conduct": conduct.encode(), "README": name.encode()}
        return write_folder(cache / "models" / name, files[catalogue().entries[name].engine] | own)

    return install
