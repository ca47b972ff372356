import errno
import os
import shutil
import ssl
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from referee.core.errors import InputError, RefereeError
from referee.models import cache as model_cache
from referee.models import download
from referee.models.download import DownloadError
from referee.models.prepare import prepare
from referee.models.progress import Notice, Progress, silent
from referee.models.sources import Source, on_disk
from tests.support.models import HOLLOW_VOSK, Mirror, write_folder, zipped


def fetch(entry, report=silent):
    return prepare(Source(entry.name, entry.engine), report)


def left_in(cache):
    return [path for folder in ("models", "scratch") for path in (cache / folder).glob("*")]


def test_a_model_is_downloaded_once_and_only_its_folder_is_kept(publish, mirror, cache):
    entry = publish()
    spec = fetch(entry)
    assert (spec.engine, spec.model) == ("vosk", entry.name)
    assert (spec.folder / "am/final.mdl").read_bytes() == HOLLOW_VOSK["am/final.mdl"]
    assert left_in(cache) == [spec.folder]
    assert fetch(entry) == spec
    assert mirror.requests == [f"/{entry.name}.zip"]


def test_progress_rises_to_the_whole_size_in_few_reports(publish):
    entry = publish(zipped(HOLLOW_VOSK | {"README": os.urandom(3_000_000)}))
    reports = []
    fetch(entry, reports.append)
    done = [report.done for report in reports if report.total == entry.size]
    assert done == sorted(done)
    assert (done[0], done[-1]) == (0, entry.size)
    assert 3 < len(done) <= 101


@pytest.mark.parametrize(
    ("tells_length", "spoil", "cause"),
    [
        (True, lambda content: content[:200], "cut short"),
        (False, lambda content: content[:200], "cut short"),
        (True, lambda content: content[:-1] + b"?", "not the one expected"),
        (False, lambda content: content * 1000, "not the one expected"),
    ],
    ids=["cut", "cut, of unknown length", "corrupt", "too long"],
)
def test_a_spoilt_download_leaves_nothing_and_the_next_one_works(publish, mirror, cache, tells_length, spoil, cause):
    entry = publish()
    send, mirror.tells_length = mirror.send, tells_length
    mirror.send = lambda stream, content: stream.write(spoil(content))
    with pytest.raises(DownloadError, match=f"{cause}.*referee models fetch"):
        fetch(entry)
    assert left_in(cache) == []
    mirror.send = send
    assert fetch(entry).folder.is_dir()


def test_a_hotel_login_page_is_not_taken_for_the_model(publish, mirror):
    entry = publish()
    mirror.files[entry.files[0].name] = b"<html>Connectez-vous</html>"
    with pytest.raises(DownloadError, match="not the one expected"):
        fetch(entry)


def test_a_missing_file_gives_the_answer_of_the_server(publish, mirror):
    entry = publish()
    mirror.files.clear()
    with pytest.raises(DownloadError, match="answers 404"):
        fetch(entry)


@pytest.mark.parametrize("trickles", [False, True])
def test_a_server_that_stalls_or_trickles_is_given_up(publish, mirror, monkeypatch, trickles):
    def dawdle(stream, content):
        while not mirror.closing.wait(0.05):
            stream.write(content[: int(trickles)])

    monkeypatch.setattr(download, "TIMEOUT_S", 0.2)
    monkeypatch.setattr(download, "CHUNK_BYTES", 8)
    mirror.send = dawdle
    with pytest.raises(DownloadError, match="too slowly"):
        fetch(publish())


@pytest.mark.parametrize("address", ["file:///models", "models.zip"])
def test_a_mirror_must_be_a_web_address(publish, monkeypatch, address):
    monkeypatch.setenv("REFEREE_VOSK_MIRROR", address)
    with pytest.raises(DownloadError, match="REFEREE_VOSK_MIRROR must begin"):
        fetch(publish())


@pytest.mark.skipif(sys.platform != "linux" or not shutil.which("openssl"), reason="needs OpenSSL's trust store")
def test_a_certificate_counts_only_if_the_system_trusts_it(publish, mirror, monkeypatch, tmp_path):
    key, certificate = tmp_path / "key.pem", tmp_path / "certificate.pem"
    request = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=mirror -addext subjectAltName=IP:127.0.0.1"
    subprocess.run([*request.split(), "-keyout", key, "-out", certificate], check=True, capture_output=True)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(certificate, key)
    entry, secure = publish(), Mirror()
    secure.socket, secure.files = context.wrap_socket(secure.socket, server_side=True), mirror.files
    monkeypatch.setenv("REFEREE_VOSK_MIRROR", secure.address.replace("http", "https"))
    with secure:
        with pytest.raises(DownloadError, match="certificate is not valid"):
            fetch(entry)
        monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
        assert fetch(entry).folder.is_dir()


def test_a_hostile_archive_with_the_right_checksum_is_still_refused(publish, cache, tmp_path):
    with pytest.raises(InputError, match="leaves the folder"):
        fetch(publish(zipped(HOLLOW_VOSK | {"../../../escaped": b"!"})))
    assert left_in(cache) == []
    assert not list(tmp_path.rglob("escaped"))


def test_two_copies_started_at_once_share_one_download(publish, mirror):
    entry, one_waits = publish(), threading.Event()

    def report(news):
        if isinstance(news, Progress) and "Another referee" in news.text.en:
            one_waits.set()

    mirror.send = lambda stream, content: one_waits.wait(60) and stream.write(content)
    with ThreadPoolExecutor() as pool:
        first, second = pool.map(lambda _: fetch(entry, report), range(2))
    assert first == second
    assert len(mirror.requests) == 1


def test_a_copy_killed_while_installing_does_not_block_the_next(publish, cache):
    entry = publish()
    dying = (
        "import os, sys; from referee.models import cache;"
        "cache.install(sys.argv[1], lambda to: ((to / 'half').touch(), os._exit(9)), lambda _: False, print)"
    )
    assert subprocess.run([sys.executable, "-c", dying, f"models/{entry.name}"]).returncode == 9
    assert list(cache.rglob("half"))
    assert on_disk() == []
    assert [fetch(entry).folder] == left_in(cache)


def test_ctrl_c_during_a_download_leaves_nothing(publish, cache):
    def interrupt(news):
        if news.done:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        fetch(publish(), interrupt)
    assert left_in(cache) == []


def test_a_half_deleted_model_is_replaced(publish, cache):
    entry = publish()
    write_folder(cache / "models" / entry.name, {"am/final.mdl": b"<Nnet3>"})
    assert (fetch(entry).folder / "graph/Gr.fst").is_file()


def test_a_full_disk_names_the_cure(cache):
    def build(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    with pytest.raises(RefereeError, match=r"the disk is full.*REFEREE_CACHE"):
        model_cache.install("models/any", build, lambda _: False, silent)


def test_an_unwritable_cache_gives_way_to_a_temporary_one_that_is_found_again(publish, mirror, cache, tmp_path):
    cache.parent.write_bytes(b"")  # no folder can be made here, even by an administrator
    entry, reports = publish(), []
    spec = fetch(entry, reports.append)
    assert spec.folder.is_relative_to(tmp_path / "tmp")
    assert any(isinstance(news, Notice) and "read-only" in news.text.en for news in reports)
    assert [source.path for source in on_disk()] == [spec.folder]
    assert fetch(entry) == spec
    assert len(mirror.requests) == 1


@pytest.mark.skipif(sys.platform == "win32", reason="the temporary folder is the user's own")
def test_a_temporary_cache_that_others_can_write_in_is_not_used(publish, cache):
    cache.parent.write_bytes(b"")
    entry = publish()
    fetch(entry).folder.parent.parent.chmod(0o777)
    assert on_disk() == []
    with pytest.raises(RefereeError, match="REFEREE_CACHE"):
        fetch(entry)
