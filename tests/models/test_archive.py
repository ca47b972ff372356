import stat
import zipfile
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from referee.core.errors import InputError
from referee.models.archive import MAX_FILES, unpack
from tests.support.models import HOLLOW_VOSK, zipped


def unpacked(content, folder):
    (folder / "model.zip").write_bytes(content)
    unpack(folder / "model.zip", folder / "out")
    return {path.relative_to(folder / "out").as_posix() for path in (folder / "out").rglob("*") if path.is_file()}


def special(kind):
    member = zipfile.ZipInfo("graph")
    member.external_attr = (kind | 0o777) << 16
    return member


def test_ordinary_names_are_kept(tmp_path):
    files = {"./": b"", "modèle/": b"", "./modèle/am/final.mdl": b"1", "modèle\\conf\\model.conf": b"2"}
    assert unpacked(zipped(files), tmp_path) == {"modèle/am/final.mdl", "modèle/conf/model.conf"}


@pytest.mark.parametrize(
    "member",
    [
        *("../up", "a/../../up", "..\\up", "/rooted", "C:/drive", "a/file:stream", "a/.. /up", "a/NUL.txt", "a" * 300),
        special(stat.S_IFLNK),
        special(stat.S_IFIFO),
    ],
    ids=lambda member: member[:20] if isinstance(member, str) else "special",
)
def test_a_member_that_could_leave_the_folder_stops_everything(tmp_path, member):
    with pytest.raises(InputError, match="a link or leaves the folder"):
        unpacked(zipped(HOLLOW_VOSK | {member: b".."}), tmp_path)
    assert [path.name for path in tmp_path.iterdir()] == ["model.zip"]


@pytest.mark.parametrize(
    "files",
    [
        lambda: {"zeros": bytes(30_000_000)},
        lambda: dict.fromkeys(map(str, range(MAX_FILES + 1)), b""),
        lambda: {f"{number:02000}": b"" for number in range(1100)},
    ],
    ids=["expansion", "members", "index"],
)
def test_a_bomb_is_refused_before_anything_is_written(tmp_path, files):
    with pytest.raises(InputError, match="it unpacks to over"):
        unpacked(zipped(files()), tmp_path)
    assert not (tmp_path / "out").exists()


def test_a_member_cannot_grow_past_the_size_that_it_declares(tmp_path):
    size = 30_000_000
    lying = zipped({"zeros": bytes(size)}).replace(size.to_bytes(4, "little"), (10).to_bytes(4, "little"))
    with pytest.raises(InputError, match="damaged"):
        unpacked(lying, tmp_path)
    assert (tmp_path / "out/zeros").stat().st_size <= 10


def test_a_compression_that_inflates_in_memory_is_refused(tmp_path):
    with pytest.raises(InputError, match="not an ordinary zip"):
        unpacked(zipped(HOLLOW_VOSK, compression=zipfile.ZIP_BZIP2), tmp_path)


@pytest.mark.parametrize(
    "content",
    [b"", b"<html>", zipped(HOLLOW_VOSK)[:-30], zipped({"a": b"1", "a/b": b"2"})],
    ids=["empty", "page", "cut", "file and folder"],
)
def test_a_damaged_archive_names_the_cure(tmp_path, content):
    with pytest.raises(InputError, match=r"damaged.*get it again"):
        unpacked(content, tmp_path)


SOUND = zipped({zipfile.ZipInfo(name): content for name, content in HOLLOW_VOSK.items()})


@settings(max_examples=300, derandomize=True, deadline=None)
@given(st.dictionaries(st.integers(0, len(SOUND) - 1), st.integers(0, 255), min_size=1, max_size=6))
def test_any_corruption_unpacks_inside_the_folder_or_is_refused(tmp_path_factory, changes):
    folder = tmp_path_factory.mktemp("fuzz")
    with suppress(InputError):
        unpacked(bytes(changes.get(index, byte) for index, byte in enumerate(SOUND)), folder)
    assert {path.name for path in folder.iterdir()} <= {"model.zip", "out"}
