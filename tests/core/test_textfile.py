import codecs
import unicodedata

import pytest

from referee.core.errors import InputError
from referee.core.textfile import read_text

TEXTS = ["Ça va, Zoé ?\nOù est l’œuf à la crème ?\n", "Tu aimes l’eau ?\n", "L’été\n", "À toi\n", "plain\n"]
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252", "mac-roman"]


def read(tmp_path, data, limit=10_000):
    path = tmp_path / "file.txt"
    path.write_bytes(data)
    return read_text(path, limit)


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_every_encoding_and_line_end_reads_the_same(tmp_path, encoding):
    for text in TEXTS:
        for line_end in ("\n", "\r\n", "\r"):
            assert read(tmp_path, text.replace("\n", line_end).encode(encoding)) == text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
@pytest.mark.parametrize("line_end", ["\v", "\f", "\r\r\n"])
def test_the_line_breaks_of_word_processors_and_the_end_mark_of_dos_are_understood(tmp_path, encoding, line_end):
    assert read(tmp_path, TEXTS[0].replace("\n", line_end).encode(encoding) + b"\x1a") == TEXTS[0]


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "mac-roman"])
def test_accents_are_read_however_late_they_come(tmp_path, encoding):
    text = "Tu aimes le sable chaud ?\n" * 10_000 + TEXTS[0]
    assert read(tmp_path, text.encode(encoding), limit=300_000) == text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252", "mac-roman"])
def test_one_word_is_enough(tmp_path, encoding):
    assert read(tmp_path, "Été\n".encode(encoding)) == "Été\n"


@pytest.mark.parametrize("text", ['format = 1\nextra_words = ["où"]\n', "Ça, c'est ta trousse ?\n"])
def test_a_single_accent_that_fits_either_is_read_as_windows_wrote_it(tmp_path, text):
    assert read(tmp_path, text.encode("cp1252")) == text


@pytest.mark.parametrize("encoding", ENCODINGS)
@pytest.mark.parametrize("text", ["Ça y est ?\n", 'extra_words = ["à"]\n', "Été\n", "bœuf", "Tu veux du café", "Hé"])
def test_a_few_letters_with_one_accent_are_read_rightly(tmp_path, text, encoding):
    assert read(tmp_path, text.encode(encoding)) == text


def test_the_marks_that_an_earlier_tool_left_at_either_end_are_dropped(tmp_path):
    assert read(tmp_path, codecs.BOM_UTF8 + TEXTS[0].encode("cp1252")) == TEXTS[0]
    assert read(tmp_path, f"{TEXTS[0]}\x1a".encode("utf-16")) == TEXTS[0]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_file_cut_inside_a_character_is_refused(tmp_path, encoding):
    with pytest.raises(InputError, match="line 3: a character is cut"):
        read(tmp_path, f"{TEXTS[0]}Un café".encode(encoding)[:-1])


def test_decomposed_accents_are_composed(tmp_path):
    assert read(tmp_path, unicodedata.normalize("NFD", "Zoé").encode()) == "Zoé"


def test_an_empty_file_is_empty_text(tmp_path):
    assert read(tmp_path, b"") == ""


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"{\\rtf1\\ansi oui}", "plain text"),
        (b"PK\x03\x04word", "word processor"),
        (bytes(range(256)), "not a text file"),
        (bytes(100), "not a text file"),
        (b"a" * 10_001, "limit is 10 kB"),
    ],
    ids=["rtf", "docx", "binary", "zeros", "large"],
)
def test_what_is_not_plain_text_is_refused(tmp_path, data, message):
    with pytest.raises(InputError, match=message):
        read(tmp_path, data)


def test_a_missing_file_and_a_folder_are_named(tmp_path):
    with pytest.raises(InputError, match="absent: no such file"):
        read_text(tmp_path / "absent", 100)
    with pytest.raises(InputError, match="is a folder"):
        read_text(tmp_path, 100)
