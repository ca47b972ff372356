"""xlsx, ods and docx are zip files, in which a few bytes can stand for gigabytes: the limits on all three."""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from zipfile import ZipFile

from referee.core.errors import InputError
from referee.core.text import Text, detail
from referee.core.textfile import check_size

SIGNATURE = b"PK\x03\x04"
MAX_BYTES = 5_000_000
MAX_UNPACKED_BYTES = 20_000_000
MAX_MEMBERS = 2000

_ODS = b"application/vnd.oasis.opendocument.spreadsheet"


@contextmanager
def opened(data: bytes, name: str) -> Iterator[ZipFile]:
    """Whatever a library makes of a damaged file in this block becomes one plain refusal."""
    check_size(data, name, MAX_BYTES)
    try:
        with ZipFile(io.BytesIO(data)) as zipped:
            members = zipped.infolist()
            if len(members) > MAX_MEMBERS or sum(member.file_size for member in members) > MAX_UNPACKED_BYTES:
                raise too_large(
                    name,
                    f"{MAX_UNPACKED_BYTES // 10**6} Mo et {MAX_MEMBERS} éléments une fois décompressé",
                    f"{MAX_UNPACKED_BYTES // 10**6} MB and {MAX_MEMBERS} parts once unpacked",
                )
            for member in members:  # it fails here if a part is longer than it claims
                with zipped.open(member) as part:
                    part.read(member.file_size + 1)
            yield zipped
    except (InputError, KeyboardInterrupt, SystemExit, MemoryError):
        raise
    except BaseException as error:  # a panic in calamine is no Exception
        text = Text(f"{name} est abîmé", f"{name} is damaged") + detail(str(error)[:100])
        text += Text(". Ouvrez-le, et enregistrez-le de nouveau.", ". Open it, and save it again.")
        raise InputError(text.fr, text.en, on_page=text.on_page) from None


def is_document(zipped: ZipFile, name: str) -> bool:
    """True for Word's, and False for a spreadsheet."""
    members = zipped.namelist()
    if any(member.startswith("word/document") for member in members):
        return True
    if "xl/workbook.xml" in members or ("mimetype" in members and zipped.read("mimetype") == _ODS):
        return False
    raise InputError(
        f"{name} n'est ni un tableur ni un document Word. Enregistrez-le en .xlsx, .ods, .docx ou texte brut.",
        f"{name} is neither a spreadsheet nor a Word document. Save it as .xlsx, .ods, .docx or plain text.",
    )


def too_large(name: str, limit_fr: str, limit_en: str) -> InputError:
    return InputError(
        f"{name} est trop gros : la limite est de {limit_fr}. Copiez les seules questions dans un nouveau fichier.",
        f"{name} is too large: the limit is {limit_en}. Copy the questions alone into a new file.",
    )
