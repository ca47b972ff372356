from dataclasses import replace
from itertools import count
from types import SimpleNamespace

import pytest
from huggingface_hub import constants, get_hf_file_metadata, hf_hub_url
from huggingface_hub.utils._runtime import is_xet_available

from referee.core.errors import InputError
from referee.models.catalogue import ENGINES, catalogue
from referee.models.download import DownloadError
from referee.models.needs import TooSmallError, left_to_download
from referee.models.prepare import prepare
from referee.models.progress import silent
from referee.models.sources import Source
from tests.support.models import HOLLOW_WHISPER, PUBLISHED_PARAKEET, write_folder

PUBLISHED = {
    "config.json": b"{}",
    "generation_config.json": b"{ }",
    "tokenizer.json": b"{  }",
    "model.safetensors": b"published weights" * 1000,
}
TINY, PARAKEET = Source("tiny", "whisper"), Source("parakeet", "parakeet")


@pytest.fixture
def conversions(monkeypatch):
    """The weights that were handed to the converter. The real one runs whenever the `engine` fixture is first made."""
    handed = []

    def convert(source, target):
        handed.append((source / "model.safetensors").read_bytes())
        write_folder(target, HOLLOW_WHISPER)

    monkeypatch.setattr("referee.hearing.engines.whisper.convert.convert", convert)
    return handed


def test_the_pinned_revision_is_converted_once_and_its_weights_are_not_kept(publish, mirror, conversions, tmp_path):
    entry, reports = publish(PUBLISHED, "tiny"), []
    spec = prepare(TINY, reports.append)
    downloads = {request for request in mirror.requests if "/resolve/" in request}
    assert downloads == {f"/openai/whisper-tiny/resolve/{entry.revision}/{name}" for name in PUBLISHED}
    assert max(report.done for report in reports) == entry.size
    assert not [path for path in tmp_path.rglob("*") if path.is_file() and b"published" in path.read_bytes()]

    mirror.requests.clear()
    assert prepare(TINY, silent) == spec
    assert conversions == [PUBLISHED["model.safetensors"]]
    assert mirror.requests == []


@pytest.mark.parametrize("is_sound", [True, False])
def test_the_users_hub_cache_is_used_if_sound_and_left_as_it_is(publish, mirror, conversions, tmp_path, is_sound):
    entry = publish(PUBLISHED, "tiny")
    theirs = PUBLISHED if is_sound else PUBLISHED | {"model.safetensors": b"cut"}
    snapshot = write_folder(tmp_path / "hub/models--openai--whisper-tiny/snapshots" / entry.revision, theirs)
    prepare(TINY, silent)
    assert conversions == [PUBLISHED["model.safetensors"]]
    assert bool(mirror.requests) != is_sound
    assert {path.name: path.read_bytes() for path in snapshot.iterdir()} == theirs


@pytest.mark.parametrize(
    "served", [b"PUBLISHED WEIGHTS" * 1000, b"far too long" * 10_000, None], ids=["other", "long", "no"]
)
def test_other_weights_are_never_converted(publish, mirror, conversions, cache, served):
    publish(PUBLISHED, "tiny")
    mirror.files["model.safetensors"] = served
    with pytest.raises(DownloadError, match="referee models fetch tiny"):
        prepare(TINY, silent)
    assert conversions == []
    assert not [*cache.glob("models/*"), *cache.glob("scratch/*")]


def test_an_interrupted_download_goes_on_where_it_stopped(parakeet, mirror, cache):
    weights = PUBLISHED_PARAKEET["model.safetensors"]
    write_folder(cache / "downloads/parakeet", PUBLISHED_PARAKEET | {"model.safetensors": weights[:5000]})
    assert left_to_download(parakeet) == len(weights) - 5000
    spec = prepare(PARAKEET, silent)
    assert (spec.engine, mirror.ranges) == ("parakeet", [5000])
    assert {request.rpartition("/")[2] for request in mirror.requests} == {"model.safetensors"}
    assert not (cache / "downloads/parakeet").exists()


@pytest.mark.parametrize("resumes", [True, False])
def test_with_xet_on_offer_the_bar_only_goes_forward_and_ends_at_the_size(
    parakeet, mirror, cache, monkeypatch, resumes
):
    monkeypatch.setattr(constants, "HF_HUB_DISABLE_XET", False)
    monkeypatch.setattr(constants, "DOWNLOAD_CHUNK_SIZE", 1000)
    mirror.headers = {"X-Xet-Hash": "0" * 64, "X-Xet-Refresh-Route": f"{mirror.address}/xet-read-token"}
    mirror.resumes, reports = resumes, []
    assert is_xet_available()
    assert get_hf_file_metadata(hf_hub_url(parakeet.address, "model.safetensors")).xet_file_data
    begun = PUBLISHED_PARAKEET | {"model.safetensors": PUBLISHED_PARAKEET["model.safetensors"][:5000]}
    write_folder(cache / "downloads/parakeet", begun)

    prepare(PARAKEET, reports.append)

    bar = [report.done for report in reports if "Downloading" in report.text.en]
    assert (bar[0], bar[-1]) == (sum(map(len, begun.values())), parakeet.size)
    assert len(bar) > 10 and bar == sorted(set(bar))
    assert not [request for request in mirror.requests if "xet" in request]


def test_a_fetch_that_waits_long_for_the_processor_is_not_taken_for_a_slow_server(parakeet, monkeypatch):
    monkeypatch.setattr("referee.models.download.time", SimpleNamespace(monotonic=count(step=3600).__next__))
    assert prepare(PARAKEET, silent).folder.is_dir()


def test_a_damaged_half_is_thrown_away_and_the_next_download_works(parakeet, cache):
    write_folder(cache / "downloads/parakeet", {"model.safetensors": b"damaged"})
    with pytest.raises(DownloadError, match="not the one expected"):
        prepare(PARAKEET, silent)
    assert prepare(PARAKEET, silent).folder.is_dir()


def test_ctrl_c_during_the_conversion_keeps_the_download_and_installs_nothing(parakeet, mirror, cache):
    def interrupt(news):
        if "Preparing" in news.text.en and news.done:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        prepare(PARAKEET, interrupt)
    assert not [*cache.glob("models/*"), *cache.glob("scratch/*")]
    mirror.requests.clear()
    assert prepare(PARAKEET, silent).folder.is_dir()
    assert mirror.requests == []


def test_a_disk_too_small_is_told_before_anything_is_downloaded(parakeet, mirror, monkeypatch):
    monkeypatch.setitem(catalogue().entries, "parakeet", replace(parakeet, kept=10**18))
    with pytest.raises(TooSmallError, match="REFEREE_CACHE"):
        prepare(PARAKEET, silent)
    assert mirror.requests == []


def test_a_published_folder_copied_by_hand_is_converted_once_into_the_cache(cache, conversions, tmp_path):
    source = Source.at(write_folder(tmp_path / "whisper-mine", PUBLISHED))
    spec = prepare(source, silent)
    assert (spec.engine, spec.model) == ("whisper", "whisper-mine")
    assert spec.folder.is_relative_to(cache)
    assert prepare(source, silent) == spec
    assert len(conversions) == 1


def test_weights_that_the_real_converter_rejects_get_a_cause_and_a_cure(cache, tmp_path):
    with pytest.raises(InputError, match=r"mine is broken: it cannot be converted.*Copy it again"):
        prepare(Source.at(write_folder(tmp_path / "mine", PUBLISHED)), silent)


def test_the_catalogue_pins_every_model_and_names_only_its_own():
    listed = catalogue()
    for entry in listed.entries.values():
        assert entry.licence
        assert all(file.size > 0 and len(file.checksum.split(":")[1]) in (32, 64) for file in entry.files)
        assert entry.engine == "vosk" or len(entry.revision) == 40
        for smaller in filter(None, (entry.lighter, entry.checked_by)):
            assert listed.entries[smaller].size < entry.size
    assert [listed.default(engine).engine for engine in ENGINES] == list(ENGINES)
    assert all(word in listed.best.credit.en for word in ("NVIDIA", "CC BY 4.0", "converts"))
    assert listed.entries[listed.second_opinion].size >= listed.default("whisper").size
