"""Fixtures for the tests of models: a mirror on loopback, an empty cache and a scripted trial."""

import sys
import tempfile
from dataclasses import replace
from pathlib import Path

import pytest
from huggingface_hub import constants

from referee.models import sources
from referee.models.catalogue import catalogue
from referee.tuning.choice import trial
from tests.support.models import HOLLOW_VOSK, Mirror, remote_file, zipped


@pytest.fixture
def mirror(monkeypatch, tmp_path):
    """Both engines download from here, and the user's hub cache is empty."""
    with Mirror() as server:
        monkeypatch.setenv("REFEREE_VOSK_MIRROR", server.address)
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
    """Replaces the recogniser in the proof's child process by a script. Returns who has been tried so far."""
    log = tmp_path / "trials.log"
    log.touch()
    monkeypatch.setattr(
        trial, "TRIAL_PROCESS", [sys.executable, str(Path(__file__).parent / "scripted" / "trial_process.py"), str(log)]
    )
    return lambda: log.read_text(encoding="utf-8").split()
