"""Any file's cards. Its bytes say what kind it is, since its name may not."""

from pathlib import Path, PurePath

from referee.core.errors import InputError
from referee.core.textfile import as_text, read_start
from referee.games.yesno.decks.formats import archive
from referee.games.yesno.decks.formats.document import document_cards
from referee.games.yesno.decks.formats.separated import text_cards
from referee.games.yesno.decks.formats.workbook import workbook_cards
from referee.games.yesno.decks.parser import MAX_BYTES, Parsed

SUFFIXES = (".txt", ".csv", ".tsv", ".xlsx", ".ods", ".docx")

_OLD_OFFICE = b"\xd0\xcf\x11\xe0"  # which also wraps a newer file that has a password


def read_file(path: Path, *, one_card: bool = False) -> Parsed:
    return read_bytes(read_start(path, archive.MAX_BYTES + 1), str(path), one_card=one_card)


def read_bytes(data: bytes, name: str, *, one_card: bool = False) -> Parsed:
    """Cards and problems. A file that cannot be opened at all is refused by its `name`."""
    if data.startswith(_OLD_OFFICE):
        raise InputError(
            f"{name} est un ancien fichier d'Office, ou a un mot de passe. Enregistrez-le en .xlsx ou .docx, "
            "sans mot de passe.",
            f"{name} is an old Office file, or has a password. Save it as .xlsx or .docx, with no password.",
        )
    if not data.startswith(archive.SIGNATURE):
        is_csv = PurePath(name).suffix.lower() in (".csv", ".tsv")
        return text_cards(as_text(data, name, MAX_BYTES), is_csv=is_csv, one_card=one_card)
    with archive.opened(data, name) as zipped:
        cards = document_cards if archive.is_document(zipped, name) else workbook_cards
        return cards(data, zipped, name, one_card)
