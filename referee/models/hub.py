"""Whisper's published weights, from the user's Hugging Face cache or from the hub."""

import errno
import logging
import shutil
from collections.abc import Callable
from pathlib import Path
from typing import Any

import huggingface_hub
from huggingface_hub import constants
from huggingface_hub.utils import logging as hub_logging
from huggingface_hub.utils.tqdm import tqdm

from referee.core.text import Text
from referee.models.catalogue import Entry, RemoteFile
from referee.models.download import WRONG_CONTENT, DownloadError

_DISK_ERRORS = (errno.ENOSPC, errno.EDQUOT, errno.EROFS, errno.EFBIG)


def gather(entry: Entry, folder: Path, advance: Callable[[int], None]) -> None:
    """Put the entry's files in the new `folder`. Nothing is added to the user's hub cache, where it would stay."""
    folder.mkdir()
    before = 0
    for file in entry.files:
        cached = huggingface_hub.try_to_load_from_cache(entry.address, file.name, revision=entry.revision)
        if isinstance(cached, str) and file.matches(Path(cached)):
            _link(Path(cached).resolve(), folder / file.name)
        else:
            _download(entry, file, folder, _counter(entry, before, before + file.size, advance))
        before += file.size


def _link(source: Path, target: Path) -> None:
    try:
        target.symlink_to(source)
    except OSError:  # Windows keeps links for administrators
        shutil.copyfile(source, target)


def _counter(entry: Entry, start: int, limit: int, advance: Callable[[int], None]) -> type[tqdm]:
    """The hub tells its progress to a bar alone: this one draws nothing, and passes the count on."""

    class Counter(tqdm):
        def __init__(self, *args: Any, **options: Any) -> None:
            super().__init__(*args, **options | {"disable": True})  # type: ignore[no-untyped-call]
            self.received = start

        def update(self, n: float | None = 1) -> None:
            self.received += int(n or 0)
            if self.received > limit:
                raise DownloadError.of(entry.name, WRONG_CONTENT)
            advance(self.received)

    return Counter


def _download(entry: Entry, file: RemoteFile, folder: Path, counter: type[tqdm]) -> None:
    verbosity = hub_logging.get_verbosity()
    hub_logging.set_verbosity(logging.ERROR)  # each retry is logged, in English, across the progress bar
    try:
        # Offline, this fails at once, where the download itself would retry for half a minute.
        address = huggingface_hub.hf_hub_url(entry.address, file.name, revision=entry.revision)
        huggingface_hub.get_hf_file_metadata(address, token=False, timeout=constants.HF_HUB_ETAG_TIMEOUT)
        path = huggingface_hub.hf_hub_download(
            entry.address,
            file.name,
            revision=entry.revision,
            local_dir=folder,
            cache_dir=folder / ".hub",  # or it would copy from the user's cache the file that was just rejected
            token=False,
            tqdm_class=counter,
        )
    except DownloadError:
        raise
    except Exception as error:  # the hub lets through the errors of whichever HTTP client it uses
        if isinstance(error, OSError) and error.errno in _DISK_ERRORS:
            raise
        kind = type(error.__cause__ or error).__name__
        cause = Text(f"Hugging Face ne le fournit pas ({kind})", f"Hugging Face does not deliver it ({kind})")
        raise DownloadError.of(entry.name, cause) from error
    finally:
        hub_logging.set_verbosity(verbosity)
    if not file.matches(Path(path)):
        raise DownloadError.of(entry.name, WRONG_CONTENT)
