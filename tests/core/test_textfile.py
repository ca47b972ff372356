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
