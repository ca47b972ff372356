"""A model's published files, from the network: Vosk's zip file through pooch, the others from Hugging Face."""

import errno
import io
import logging
import math
import os
import shutil
import ssl
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from http.client import IncompleteRead
from pathlib import Path
from typing import Any

import truststore

from referee.core.errors import RefereeError
from referee.core.text import Text, detail
from referee.models.catalogue import Entry, RemoteFile

MIRROR_VARIABLE = "REFEREE_VOSK_MIRROR"
TIMEOUT_S = 15.0
SLOWEST_BYTES_PER_S = 5_000  # a server that trickles never trips the timeout
CHUNK_BYTES = 1024  # the speed is checked after each

_DISK_ERRORS = (errno.ENOSPC, errno.EDQUOT, errno.EROFS, errno.EFBIG)
_WRONG_CONTENT = Text("le fichier reçu n'est pas celui attendu", "the file received is not the one expected")
_CUT_SHORT = Text("le transfert a été coupé", "the transfer was cut short")
_UNREACHABLE = Text("serveur injoignable", "the server cannot be reached")
_OR = Text(", ou ", ", or ")
_TOO_SLOW = Text("le serveur ne répond pas, ou trop lentement", "the server does not answer, or too slowly")
_NOT_WEB = Text(f"{MIRROR_VARIABLE} doit commencer par http(s)://", f"{MIRROR_VARIABLE} must begin with http(s)://")


class DownloadError(RefereeError):
    """The network did not give a model."""

    @classmethod
    def of(cls, name: str, cause: Text) -> "DownloadError":
        return cls(
            f"Le téléchargement de {name} a échoué : {cause.fr}. Pour réessayer : « referee models fetch {name} ».",
            f"The download of {name} failed: {cause.en}. To try again: `referee models fetch {name}`.",
            on_page=Text(
                f"Le téléchargement de {name} a échoué : {cause.on_page.fr}. Vérifiez la connexion.",
                f"The download of {name} failed: {cause.on_page.en}. Check the connection.",
            ),
        )


def address_of(entry: Entry) -> str:
    """Where a Vosk model's archive is, at its makers' or on the user's mirror."""
    return f"{(os.environ.get(MIRROR_VARIABLE) or entry.address).strip().rstrip('/')}/{entry.files[0].name}"


def download(entry: Entry, folder: Path, advance: Callable[[int], None]) -> None:
    """Complete the entry's files in `folder`, telling `advance` how many of their bytes are there."""
    before = 0
    for file in entry.files:
        path = folder / file.name
        path.parent.mkdir(parents=True, exist_ok=True)
        if path.is_symlink():  # into the user's hub cache, which must never be written to
            path.unlink()
        if not _link_from_hub_cache(entry, file, path):
            _receive(entry, file, path, partial(_after, before, advance))
        before += file.size
        advance(before)


def _after(before: int, advance: Callable[[int], None], received: int) -> None:
    advance(before + received)


def _link_from_hub_cache(entry: Entry, file: RemoteFile, path: Path) -> bool:
    if entry.revision is None:
        return False
    from huggingface_hub import try_to_load_from_cache  # like pooch, slow to import and seldom needed

    cached = try_to_load_from_cache(entry.address, file.name, revision=entry.revision)
    if not isinstance(cached, str) or not file.matches(Path(cached)):
        return False
    path.unlink(missing_ok=True)
    try:
        path.symlink_to(Path(cached).resolve())
    except OSError:  # Windows keeps links for administrators
        shutil.copyfile(cached, path)
    return True


class _Incoming(io.FileIO):
    """The file that a library downloads into. It stops a server that sends too much, or too slowly."""

    def __init__(self, path: Path, entry: Entry, size: int, advance: Callable[[int], None]) -> None:
        super().__init__(path, "a")
        self._model, self._size, self._advance = entry.name, size, advance
        # The hub's files may be fetched behind a game, by a process that waits long for its turn.
        self._deadline = math.inf if entry.revision else time.monotonic() + 2 * TIMEOUT_S

    def write(self, chunk: Any, /) -> int:
        self._deadline += len(chunk) / SLOWEST_BYTES_PER_S
        if self.tell() + len(chunk) > self._size:
            self.truncate(0)
            raise DownloadError.of(self._model, _WRONG_CONTENT)
        written = 0
        while written < len(chunk):  # a disk that is filling up takes a part, and only then fails
            written += super().write(chunk[written:])
        if time.monotonic() > self._deadline:
            raise DownloadError.of(self._model, _TOO_SLOW)
        self._advance(self.tell())
        return written


def _receive(entry: Entry, file: RemoteFile, path: Path, advance: Callable[[int], None]) -> None:
    with _Incoming(path, entry, file.size, advance) as incoming:
        try:
            if incoming.tell() < file.size:
                with _system_certificates():
                    (_from_hub if entry.revision else _from_web)(entry, file, incoming)
        except Exception as error:  # each library lets through the errors of its HTTP client
            if isinstance(error, RefereeError) or (isinstance(error, OSError) and error.errno in _DISK_ERRORS):
                raise
            raise DownloadError.of(entry.name, _cause(error, incoming.tell())) from error
    if not file.matches(path):
        may_be_cut = path.stat().st_size < file.size  # a server that tells no length can stop without an error
        path.unlink()
        raise DownloadError.of(entry.name, _CUT_SHORT + _OR + _WRONG_CONTENT if may_be_cut else _WRONG_CONTENT)


def _from_web(entry: Entry, _: RemoteFile, incoming: _Incoming) -> None:
    from pooch import HTTPDownloader

    if not address_of(entry).lower().startswith(("http://", "https://")):
        raise DownloadError.of(entry.name, _NOT_WEB)
    downloader = HTTPDownloader(chunk_size=CHUNK_BYTES, timeout=TIMEOUT_S, headers={"User-Agent": "referee"})
    downloader(address_of(entry), incoming, None)


def _from_hub(entry: Entry, file: RemoteFile, incoming: Any) -> None:
    """Plain HTTP: `hf_hub_download` drops a half-received file, and through Xet it has no time limit."""
    from huggingface_hub import constants, get_hf_file_metadata, hf_hub_url
    from huggingface_hub.file_download import http_get
    from huggingface_hub.utils.tqdm import tqdm

    no_bar: Any = lambda **_: tqdm(disable=True)  # type: ignore[no-untyped-call]  # noqa: E731
    address, log = hf_hub_url(entry.address, file.name, revision=entry.revision), logging.getLogger("huggingface_hub")
    with ExitStack() as stack:
        stack.callback(log.setLevel, log.level)
        log.setLevel(logging.ERROR)  # each retry is logged, in English, across the progress bar
        # Offline, this fails at once, where the download itself would retry.
        get_hf_file_metadata(address, token=False, timeout=constants.HF_HUB_ETAG_TIMEOUT)
        http_get(address, incoming, resume_size=incoming.tell(), expected_size=file.size, tqdm_class=no_bar)


@contextmanager
def _system_certificates() -> Iterator[None]:
    """Python's own roots can be missing on macOS, and those of `requests` lack a school's or a company's."""
    with ExitStack() as stack:
        if ssl.SSLContext is not truststore.SSLContext:  # the program that imports referee may have done it
            truststore.inject_into_ssl()
            stack.callback(truststore.extract_from_ssl)
        yield


def _cause(error: BaseException, received: int) -> Text:
    if (status := getattr(getattr(error, "response", None), "status_code", None)) is not None:
        return Text(f"le serveur répond {status}", f"the server answers {status}")
    if isinstance(error, ssl.SSLCertVerificationError):
        return Text("le certificat du serveur n'est pas valide", "the server's certificate is not valid")
    if isinstance(error, TimeoutError):
        return _TOO_SLOW
    if isinstance(error, IncompleteRead):
        return _CUT_SHORT
    if earlier := error.__cause__ or error.__context__:
        return _cause(earlier, received)
    kind = type(error).__name__
    return _CUT_SHORT if received else _UNREACHABLE + detail(kind)
