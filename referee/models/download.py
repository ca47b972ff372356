"""One file over HTTP, with a timeout, a size limit and a checksum."""

import http.client
import os
import ssl
import time
import urllib.error
import urllib.request
from collections.abc import Callable, Iterator
from pathlib import Path

import truststore

from referee.core.errors import RefereeError
from referee.core.text import Text
from referee.models.catalogue import Entry, RemoteFile

MIRROR_VARIABLE = "REFEREE_VOSK_MIRROR"
TIMEOUT_S = 15.0
SLOWEST_BYTES_PER_S = 5_000  # a server that trickles never trips the timeout

WRONG_CONTENT = Text("le fichier reçu n'est pas celui attendu", "the file received is not the one expected")
_CUT_SHORT = Text("le transfert a été coupé", "the transfer was cut short")
_TOO_SLOW = Text("le serveur ne répond pas, ou trop lentement", "the server does not answer, or too slowly")


class DownloadError(RefereeError):
    """The network did not give a model."""

    @classmethod
    def of(cls, name: str, cause: Text) -> "DownloadError":
        return cls(
            f"Le téléchargement de {name} a échoué : {cause.fr}. Pour réessayer : « referee models fetch {name} ».",
            f"The download of {name} failed: {cause.en}. To try again: `referee models fetch {name}`.",
        )


def address_of(entry: Entry) -> str:
    """Where a Vosk model's archive is, at its makers' or on the user's mirror."""
    return f"{(os.environ.get(MIRROR_VARIABLE) or entry.address).strip().rstrip('/')}/{entry.files[0].name}"


def download(entry: Entry, folder: Path, advance: Callable[[int], None]) -> Path:
    """Fetch a Vosk model's archive into `folder`, telling `advance` how many bytes have come."""
    expected = entry.files[0]
    path = folder / expected.name
    with path.open("wb") as file:
        for chunk in _chunks(entry.name, address_of(entry), expected):
            file.write(chunk)
            advance(file.tell())
    if not expected.matches(path):
        raise DownloadError.of(entry.name, WRONG_CONTENT)
    return path


def _chunks(name: str, address: str, expected: RemoteFile) -> Iterator[bytes]:
    """A generator, so that the errors of the disk are not taken for the network's."""
    if not address.lower().startswith(("http://", "https://")):
        raise DownloadError.of(
            name,
            Text(f"{MIRROR_VARIABLE} doit commencer par http(s)://", f"{MIRROR_VARIABLE} must begin with http(s)://"),
        )
    received, began = 0, time.monotonic()
    try:
        context = truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)  # Python's own roots can be missing on macOS
        request = urllib.request.Request(address, headers={"User-Agent": "referee"})
        with urllib.request.urlopen(request, timeout=TIMEOUT_S, context=context) as response:
            if response.length not in (None, expected.size):
                raise DownloadError.of(name, WRONG_CONTENT)
            while chunk := response.read1(1 << 18):
                received += len(chunk)
                if received > expected.size:
                    raise DownloadError.of(name, WRONG_CONTENT)
                if time.monotonic() - began > 2 * TIMEOUT_S + received / SLOWEST_BYTES_PER_S:
                    raise DownloadError.of(name, _TOO_SLOW)
                yield chunk
    except (OSError, ValueError, http.client.HTTPException) as error:
        raise DownloadError.of(name, _cause(error, received)) from error
    if received < expected.size:
        raise DownloadError.of(name, _CUT_SHORT)


def _cause(error: Exception, received: int) -> Text:
    if isinstance(error, urllib.error.HTTPError):
        return Text(f"le serveur répond {error.code}", f"the server answers {error.code}")
    reason = error.reason if isinstance(error, urllib.error.URLError) else error
    if isinstance(reason, ssl.SSLCertVerificationError):
        return Text("le certificat du serveur n'est pas valide", "the server's certificate is not valid")
    if isinstance(reason, TimeoutError):
        return _TOO_SLOW
    if received:
        return _CUT_SHORT
    return Text(f"serveur injoignable ({reason})", f"the server cannot be reached ({reason})")
