"""A real Chromium. Playwright is imported late, because the quick tests run without it."""

import contextlib
import shutil

import pytest

PATIENCE_MS = 30_000
_QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]


@contextlib.contextmanager
def chromium():
    from playwright import sync_api

    program = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    if program is None:
        pytest.skip("Chromium is not on PATH")
    sync_api.expect.set_options(timeout=PATIENCE_MS)
    with sync_api.sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=_QUIET)


def expect(actual):
    from playwright import sync_api

    return sync_api.expect(actual)
