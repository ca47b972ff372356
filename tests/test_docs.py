"""The manual's links lead somewhere, and its commands, flags and paths exist."""

import importlib
import re
import shlex
from functools import cache
from pathlib import Path
from urllib.parse import unquote

import pytest
from typer.main import get_command

from referee.cli.main import COMMANDS

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", ROOT / "fixtures/audio/README.md", *sorted((ROOT / "docs").glob("*.md"))]
EVERYWHERE = {"--help", "--lang", "--version"}
FENCED = re.compile(r"^ *```(\w*)\n(.*?)^ *```", re.DOTALL | re.MULTILINE)
PATH = re.compile(r"(?<![\w/.-])(?:referee|tests|bench|fixtures|docs|\.ci|\.github)/[\w./*-]*")
FLAG = re.compile(r"(?<![\w-])--[a-z][a-z-]*")

each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())


def prose(page):
    return FENCED.sub("", page.read_text(encoding="utf-8"))


def broken_links(page):
    broken = []
    for link in re.findall(r"\]\((?!\w+:)([^)\s]+)\)", prose(page)):
        path, _, anchor = unquote(link).partition("#")
        target = page.parent / path if path else page
        if not target.exists() or (anchor and anchor not in anchors(target)):
            broken.append(link)
    return broken


def anchors(page):
    headings = re.findall(r"^#+ (.+)$", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def snippets(page):
    """Inline code, and the lines of shell blocks."""
    blocks = [body for kind, body in FENCED.findall(page.read_text(encoding="utf-8")) if kind in ("sh", "powershell")]
    lines = [line for body in blocks for line in body.replace("\\\n", " ").splitlines()]
    return [" ".join(snippet.split()) for snippet in re.findall(r"`([^`]+)`", prose(page)) + lines]


def missing_paths(page):
    paths = (path.partition("NAME")[0] for snippet in snippets(page) for path in PATH.findall(snippet))
    return [path for path in paths if not any(ROOT.glob(path))]


@cache
def command_named(name):
    return get_command(importlib.import_module(f"referee.cli.commands.{name}").app)


def flags_of(command):
    return EVERYWHERE | {flag for option in command.params for flag in (*option.opts, *option.secondary_opts)}


def unknown_words(snippet):
    """The command, subcommand or flags of a `referee` line that the program does not have."""
    line = re.match(r"(?:\w+=\S+ )*(?:uv run )?referee\b(?: (.*)|$)", snippet)
    if not line:
        return []
    words = shlex.split(line[1] or "", comments=True)
    name = words.pop(0) if words and not words[0].startswith("-") else "play"
    if name not in COMMANDS:
        return [name]
    command = command_named(name)
    if hasattr(command, "commands") and words and words[0].isalpha():
        if words[0] not in command.commands:
            return words[:1]
        command = command.commands[words[0]]
    return [flag for flag in FLAG.findall(" ".join(words)) if flag not in flags_of(command)]


@cache
def every_flag():
    commands = [command_named(name) for name in COMMANDS]
    commands += [inner for command in commands for inner in getattr(command, "commands", {}).values()]
    bench = "".join(file.read_text(encoding="utf-8") for file in (ROOT / "bench").glob("*.py"))
    return set(re.findall(r'add_argument\(\s*"(--[a-z-]+)"', bench)).union(*map(flags_of, commands))


@each_page
def test_links_lead_somewhere(page):
    assert broken_links(page) == []


@each_page
def test_paths_exist(page):
    assert missing_paths(page) == []


@each_page
def test_commands_exist_with_their_flags(page):
    assert {snippet: unknown for snippet in snippets(page) if (unknown := unknown_words(snippet))} == {}


@each_page
def test_flags_shown_alone_belong_to_some_command(page):
    shown = {flag for snippet in snippets(page) if snippet.startswith("--") for flag in FLAG.findall(snippet)}
    assert shown - every_flag() == set()


def test_a_stale_page_is_caught(tmp_path):
    page = tmp_path / "page.md"
    page.write_text(
        "# Top\n[a](#top) [b](#gone) [c](gone.md) `referee juge` `referee models get` `referee --lan`\n"
        "`tests/test_docs.py` `pytest tests/gone.py`\n"
        "```sh\nuv run referee judge a.wav --json \\\n  --lan  # --comment\n```\n",
        encoding="utf-8",
    )
    assert broken_links(page) == ["#gone", "gone.md"]
    assert missing_paths(page) == ["tests/gone.py"]
    assert [word for snippet in snippets(page) for word in unknown_words(snippet)] == ["juge", "get", "--lan"]
