import pytest

from referee.core.errors import InputError
from referee.hearing.engines.folders import check_folder, unwrapped
from tests.support.models import HOLLOW_VOSK, HOLLOW_WHISPER, KOREAN, write_folder

LARGE_VOSK = {name: content for name, content in HOLLOW_VOSK.items() if not name.startswith("graph")} | {
    "graph/HCLG.fst": HOLLOW_VOSK["graph/Gr.fst"]
}
FLAT_VOSK = {name.split("/")[1]: content for name, content in HOLLOW_VOSK.items() if name != "conf/model.conf"}


@pytest.mark.slow
def test_a_real_small_model_passes_with_no_word_list_and_no_whole_graph():
    assert not [*KOREAN.rglob("words.txt"), *KOREAN.rglob("HCLG.fst")]
    assert check_folder(KOREAN) == "vosk"


@pytest.mark.parametrize(("files", "engine"), [(LARGE_VOSK, "vosk"), (FLAT_VOSK, "vosk"), (HOLLOW_WHISPER, "whisper")])
def test_the_engine_is_told_from_the_files(tmp_path, files, engine):
    assert check_folder(write_folder(tmp_path, files)) == engine


@pytest.mark.parametrize(
    ("files", "name"), [(files, name) for files in (HOLLOW_VOSK, HOLLOW_WHISPER) for name in files]
)
def test_a_missing_file_is_named(tmp_path, files, name):
    (write_folder(tmp_path, files) / name).unlink()
    with pytest.raises(InputError, match=f"{name} is missing. Copy it again"):
        check_folder(tmp_path)


@pytest.mark.parametrize(
    ("files", "name", "content"),
    [
        (HOLLOW_VOSK, "am/final.mdl", b"<Nnet3> cut"),
        (HOLLOW_VOSK, "graph/Gr.fst", b"version https://git-lfs"),
        (HOLLOW_WHISPER, "model.bin", b""),
        (HOLLOW_WHISPER, "tokenizer.json", b'{"cut'),
    ],
)
def test_a_spoilt_file_is_named(tmp_path, files, name, content):
    with pytest.raises(InputError, match=f"{name} is empty, cut or unreadable"):
        check_folder(write_folder(tmp_path, files | {name: content}))


def test_a_folder_of_something_else_says_what_to_look_for(tmp_path):
    with pytest.raises(InputError, match=r"holds no model.*am/final.mdl"):
        check_folder(write_folder(tmp_path, {"holiday.jpg": b"."}))


def test_the_folders_that_unzipping_adds_are_seen_through(tmp_path):
    model = write_folder(tmp_path / "fr" / "fr", HOLLOW_VOSK)
    write_folder(tmp_path, {"__MACOSX/fr/._am": b".", ".DS_Store": b"."})
    assert unwrapped(tmp_path) == model
