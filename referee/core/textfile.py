"""Text files as people really save them: any usual encoding, any line ends."""

import codecs
import re
import stat
import unicodedata
from contextlib import suppress
from pathlib import Path

from referee.core.disk import reason_for
from referee.core.errors import InputError

_WORD_PROCESSORS = (b"{\\rtf", b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"%PDF-")
_ENCODINGS = ("utf-8", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252", "mac-roman")
_FEWEST_BYTES = 16  # that chardet can judge
# Marks of a right decoding: an accent on a lowercase French letter, or an apostrophe inside a word.
_LOOKS_FRENCH = re.compile(r"[àâçéèêëîïôœùû]|(?<=[cdjlmnstuCDJLMNST])’(?=\w)|«\s?\w|(?<!\w)[ÀÇÉÈÊ](?=[a-z ])")
_LINE_ENDS = re.compile("\r\r\n|\r\n|[\r\v\f\x85\u2028\u2029]")
_CONTROLS = re.compile("[\x00-\x08\x0e-\x1f]")
_END_MARK = "\x1a"  # written by some Windows tools, as one byte or in the file's encoding


def read_text(path: Path, limit_bytes: int) -> str:
    """The file's text, composed (NFC), with "\\n" line ends and no byte order mark."""
    return as_text(read_start(path, limit_bytes + 1), str(path), limit_bytes)


def as_text(data: bytes, name: str, limit_bytes: int) -> str:
    """As `read_text`, for the bytes of a file that errors call `name`."""
    check_size(data, name, limit_bytes)
    data = data.removeprefix(codecs.BOM_UTF8).removesuffix(_END_MARK.encode())
    if data.startswith(_WORD_PROCESSORS):
        raise InputError(
            f"{name} est un document de traitement de texte (RTF, Word, PDF…). Enregistrez-le en texte brut.",
            f"{name} is a word processor's document (RTF, Word, PDF…). Save it as plain text.",
        )
    try:
        text = _decode(data)
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise InputError(
            f"{name}, ligne {line} : un caractère est coupé. Corrigez-le, et enregistrez en UTF-8.",
            f"{name}, line {line}: a character is cut short. Mend it, and save as UTF-8.",
        ) from None
    if text is None or _CONTROLS.search(text):
        raise InputError(
            f"{name} n'est pas un fichier texte. Enregistrez-le en texte brut (UTF-8).",
            f"{name} is not a text file. Save it as plain text (UTF-8).",
        )
    return unicodedata.normalize("NFC", _LINE_ENDS.sub("\n", text).replace("\ufeff", ""))


def _decode(data: bytes) -> str | None:
    import chardet  # slow to load, and most commands read no text

    sample = data if len(data) >= _FEWEST_BYTES else data * _FEWEST_BYTES
    encoding = chardet.detect(sample, max_bytes=len(sample) + 1, include_encodings=_ENCODINGS)["encoding"]
    if encoding in ("Windows-1252", "MacRoman"):
        return _most_french(data)
    return encoding and data.decode(encoding).removesuffix(_END_MARK)


def _most_french(data: bytes) -> str:
    """chardet cannot be told the language, and on a few accents it takes one of these two encodings for the other."""
    readings = [data.decode("mac-roman")]
    with suppress(UnicodeDecodeError):
        readings.insert(0, data.decode("cp1252"))  # by far the commoner, so it wins a tie
    return max(readings, key=lambda text: len(_LOOKS_FRENCH.findall(text)))


def read_start(path: Path, most_bytes: int) -> bytes:
    try:
        if stat.S_ISDIR(path.stat().st_mode):
            raise InputError(f"{path} est un dossier : indiquez un fichier.", f"{path} is a folder: name a file.")
        with path.open("rb") as file:
            return file.read(most_bytes)
    except FileNotFoundError:
        raise InputError(
            f"{path} : fichier introuvable. Vérifiez son nom.", f"{path}: no such file. Check its name."
        ) from None
    except OSError as error:
        raise InputError(
            f"Impossible de lire {path} : {reason_for(error).fr}.", f"Cannot read {path}: {reason_for(error).en}."
        ) from None


def check_size(data: bytes, name: str, limit_bytes: int) -> None:
    if len(data) > limit_bytes:
        limit_kb = max(1, limit_bytes // 1000)
        raise InputError(
            f"{name} est trop gros : la limite est de {limit_kb} ko. Est-ce le bon fichier ?",
            f"{name} is too large: the limit is {limit_kb} kB. Is it the right file?",
        )
