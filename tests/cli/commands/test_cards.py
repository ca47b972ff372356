import subprocess
import sys
from pathlib import Path

import pytest

SAMPLE = Path(__file__).parents[2] / "samples" / "deck-v1.txt"


def test_the_list_shows_every_deck_even_beside_a_broken_one(run_referee, home):
    (home / "decks").mkdir()
    (home / "decks" / "[red]abîmé.txt").write_text("format: 7", encoding="utf-8")
    (home / "decks" / "maison.txt").write_bytes(SAMPLE.read_bytes())
    (home / "decks" / "plage.rtf").write_text("{\\rtf1}", encoding="utf-8")
    done = run_referee("cards")
    assert done.returncode == 0
    assert [line.split()[:2] for line in done.stdout.splitlines()] == [
        ["child", "55"],
        ["adult", "55"],
        ["beginner", "30"],
        ["[red]abîmé", "inutilisable"],
        ["maison", "2"],
    ]
    assert "30 cartes  débutant" in done.stdout
    assert str(home / "decks") in done.stderr
    assert "plage.rtf est ignoré" in done.stderr


def test_a_deck_answers_to_its_name_however_it_is_typed(run_referee, home):
    (home / "decks").mkdir()
    (home / "decks" / "Noël.txt").write_bytes(SAMPLE.read_bytes())
    done = run_referee("cards", "check", "noel", "Noël.txt")
    assert (done.returncode, done.stdout.count("2 cartes")) == (0, 2)


def test_the_bundled_decks_pass_the_check(run_referee):
    done = run_referee("cards", "check", "--lang", "en")
    sizes = {"child": 55, "adult": 55, "beginner": 30}
    assert (done.returncode, done.stdout) == (
        0,
        "".join(f"{n}: {size} cards, no problem.\n" for n, size in sizes.items()),
    )


@pytest.mark.parametrize(
    ("text", "kind", "code"), [("\nTu aimes le thé ?", "attention", 0), ("\nformat: 2", "erreur", 2)]
)
def test_only_an_error_fails_the_check(run_referee, tmp_path, text, kind, code):
    (tmp_path / "deck.txt").write_text(text, encoding="utf-8")
    done = run_referee("cards", "check", "deck.txt", cwd=tmp_path)
    assert done.returncode == code
    assert done.stdout.startswith(f"deck.txt:2: {kind}")


def test_a_missing_deck_does_not_stop_the_others(run_referee, tmp_path):
    done = run_referee("cards", "check", tmp_path / "absent.txt", SAMPLE)
    assert done.returncode == 2
    assert "introuvable" in done.stderr
    assert "2 cartes" in done.stdout


def test_printing_replaces_a_file_only_when_told_to(run_referee, tmp_path):
    page = tmp_path / "deck-v1.html"
    page.write_text("mine", encoding="utf-8")
    refused = run_referee("cards", "print", SAMPLE, cwd=tmp_path)
    assert (refused.returncode, page.read_text(encoding="utf-8")) == (2, "mine")
    assert "--force" in refused.stderr
    assert run_referee("cards", "print", SAMPLE, "--force", cwd=tmp_path).stdout == "deck-v1.html\n"
    assert "La bibliothèque" in page.read_text(encoding="utf-8")


@pytest.mark.parametrize(("target", "message"), [("cartes.pdf", ".html"), ("absent/cartes.html", "n'existe pas")])
def test_printing_refuses_a_target_that_cannot_work(run_referee, tmp_path, target, message):
    done = run_referee("cards", "print", "child", "--output", target, cwd=tmp_path)
    assert done.returncode == 2
    assert message in done.stderr
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("old", [{}, {"child.html": "mine"}])
def test_a_page_that_does_not_fit_on_the_disk_leaves_the_folder_as_it_was(tmp_path, old):
    resource = pytest.importorskip("resource")
    (folder := tmp_path / "printed").mkdir()
    for name, text in old.items():
        (folder / name).write_text(text, encoding="utf-8")
    done = subprocess.run(
        [sys.executable, "-B", "-m", "referee", "cards", "print", "child", "--force"],
        cwd=folder,
        capture_output=True,
        check=False,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000)),
    )
    assert (done.returncode, b"place sur le disque" in done.stderr) == (1, True)
    assert {path.name: path.read_text(encoding="utf-8") for path in folder.iterdir()} == old
