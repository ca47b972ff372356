import shutil

import pytest

from referee.models.catalogue import catalogue
from tests.support.models import HOLLOW_VOSK, KOREAN, Mirror, quick_whisper, write_folder

VOSK = catalogue().default("vosk").name


@pytest.fixture(scope="module")
def base():
    return quick_whisper()


@pytest.fixture
def mirror():
    with Mirror() as server:
        yield server


@pytest.fixture
def models(run_referee, mirror, tmp_path):
    """`referee models` in English, with an empty cache and an empty mirror."""
    variables = {
        "REFEREE_CACHE": str(tmp_path),
        "REFEREE_LANG": "en",
        "REFEREE_VOSK_MIRROR": mirror.address,
        "HF_ENDPOINT": mirror.address,
        "HF_HUB_CACHE": str(tmp_path / "hub"),
        "VOSK_MODEL_PATH": "",
    }
    return lambda *arguments: run_referee("models", *arguments, env=variables)


def test_the_list_shows_the_catalogue_and_what_is_on_disk_without_the_network(models, mirror, tmp_path):
    write_folder(tmp_path / "models" / "[bold]mine", HOLLOW_VOSK)
    write_folder(tmp_path / "models" / "half", {"am/final.mdl": HOLLOW_VOSK["am/final.mdl"]})
    done = models()
    assert done.returncode == 0
    for expected in [*catalogue().entries, "Apache-2.0", "[bold]mine: not tried yet", "conf/mfcc.conf is missing"]:
        assert expected in done.stdout
    assert models("list").stdout == done.stdout
    assert mirror.requests == []


def test_a_failed_fetch_exits_1_and_is_always_tried_again(models, mirror):
    for _ in range(2):
        done = models("fetch", "vosk")
        assert (done.returncode, done.stdout) == (1, "")
        assert "the server answers 404" in done.stderr
    assert mirror.requests == [f"/{VOSK}.zip"] * 2


@pytest.mark.slow
def test_a_bare_fetch_retries_vosk_and_settles_for_whisper(models, mirror, base, tmp_path):
    shutil.copytree(base.folder, tmp_path / "models" / base.model)
    for kept in ("verdicts", "digests"):
        shutil.copytree(base.folder.parent.parent / kept, tmp_path / kept)
    for _ in range(2):
        done = models("fetch")
        assert done.returncode == 0
        assert f"{base.model} is ready" in done.stdout
        assert "uses Whisper" in done.stderr
    assert mirror.requests.count(f"/{VOSK}.zip") == 2
    listed = models().stdout
    assert "the last try failed" in listed
    assert "trial passed" in listed


@pytest.mark.slow
def test_remove_deletes_from_the_cache_alone(models, tmp_path):
    cached = write_folder(tmp_path / "models" / VOSK, HOLLOW_VOSK)
    for name in ("..", "../models", KOREAN, "unknown"):
        done = models("remove", VOSK, name)
        assert done.returncode == 2
        assert "nothing was removed" in done.stderr
    assert cached.is_dir()
    assert models("remove", VOSK).returncode == 0
    assert not [path for path in tmp_path.rglob("*") if path.suffix in (".mdl", ".fst")]
