"""`referee cards`: list, check and print decks."""

from pathlib import Path
from typing import Annotated

import typer

from referee.cli import options, output
from referee.cli.help import argument, option, purpose
from referee.core import disk
from referee.core.errors import InputError
from referee.core.text import USUAL_SPEECH, Text
from referee.games.yesno.decks.check import check_deck
from referee.games.yesno.decks.deck import (
    available_decks,
    find_deck,
    language_of,
    load_deck,
    own_decks_folder,
    own_files,
    said_language,
)
from referee.games.yesno.decks.formats.reader import SUFFIXES
from referee.games.yesno.decks.levels import LEVELS
from referee.games.yesno.decks.library import level_in
from referee.games.yesno.decks.sheets import render_sheets
from referee.languages.packs import pack_named

MAX_PROBLEMS_SHOWN = 100

app = options.new_app()


@app.callback(
    invoke_without_command=True,
    help=purpose(
        "Lister, vérifier et imprimer les paquets. Sans commande, les lister.",
        "List, check and print decks. With no command, list them.",
    ),
)
def cards(context: typer.Context, speech: options.SpeechOption = USUAL_SPEECH) -> None:
    if context.invoked_subcommand is None:
        list_decks(speech)


@app.command("list", help=purpose("Lister les paquets fournis et les vôtres.", "List the bundled decks and your own."))
def list_decks(speech: options.SpeechOption = USUAL_SPEECH) -> None:
    decks = available_decks(speech)
    width = max(map(len, decks), default=0)
    for name, path in decks.items():
        try:
            size = _count_cards(len(load_deck(path).cards))
        except InputError as error:
            output.say(Text(f"{name:{width}}  inutilisable : ", f"{name:{width}}  unusable: ") + error.text)
        else:
            level = output.said(LEVELS.get(level_in(path) or "", ""))
            output.say(f"{name:{width}}  {output.said(size):>11}  {level:13}  {language_of(path)}  {path}")
    for path in own_files():
        if path not in decks.values():  # TextEdit saves as .rtf unless told otherwise
            output.note(
                Text(
                    f"{path.name} est ignoré : enregistrez-le en texte brut, sous le nom {path.stem}.txt.",
                    f"{path.name} is left out: save it as plain text, named {path.stem}.txt.",
                )
            )
    folder = own_decks_folder()
    kinds = ", ".join(SUFFIXES)
    output.note(Text(f"Vos paquets ({kinds}) vont dans {folder}", f"Your own decks ({kinds}) go in {folder}"))
    output.note(
        Text("Ou écrivez-les sur la page, sous « Mes cartes ».", 'Or write them on the page, under "My cards".')
    )


@app.command(
    help=purpose(
        "Signaler erreurs et avertissements, ligne par ligne. Sort avec le code 2 si un paquet est injouable.",
        "Report errors and warnings, with line numbers. Exits with 2 if a deck cannot be played.",
    )
)
def check(
    decks: Annotated[
        list[str] | None,
        argument(
            "DECK",
            "Des noms ou des fichiers. Par défaut, tous les paquets.",
            "Names or files. By default, every deck.",
        ),
    ] = None,
    speech: options.SpeechOption = USUAL_SPEECH,
) -> None:
    playable = [
        _check_one(deck, speech) for deck in (options.with_wildcards(decks) if decks else available_decks(speech))
    ]
    if not all(playable):
        raise typer.Exit(InputError.exit_code)


@app.command(
    "print",
    help=purpose(
        "Préparer des planches A4 à découper, dans une page à imprimer depuis un navigateur.",
        "Write A4 sheets to cut out, as a page to print from a browser.",
    ),
)
def print_deck(
    deck: Annotated[str, argument("DECK", "Un nom ou un fichier.", "A name or a file.")],
    target: Annotated[
        Path | None,
        option(
            "-o --output FILE.html", "Par défaut PAQUET.html, dans ce dossier.", "By default DECK.html, in this folder."
        ),
    ] = None,
    force: Annotated[
        bool, option("--force", "Remplacer le fichier s'il existe.", "Replace the file if it exists.")
    ] = False,
    speech: options.SpeechOption = USUAL_SPEECH,
) -> None:
    loaded = load_deck(deck, speech)
    target = target or Path(f"{loaded.name}.html")
    _write_page(target, render_sheets(loaded, output.language(), speech), force)
    output.say(str(target))
    output.note(Text("Ouvrez ce fichier dans un navigateur, puis imprimez.", "Open this file in a browser, and print."))


def _check_one(deck: str, speech: str) -> bool:
    try:
        _, path = find_deck(deck, speech)
        report = check_deck(path, pack_named(said_language(path) or speech).spelling)
    except InputError as error:
        output.complain(error.text)
        return False
    for problem in report.problems[:MAX_PROBLEMS_SHOWN]:
        kind = Text("erreur : ", "error: ") if problem.is_error else Text("attention : ", "warning: ")
        output.say(f"{path}:{problem.line}: {output.said(kind + problem.text)}")
    if (hidden := len(report.problems) - MAX_PROBLEMS_SHOWN) > 0:
        output.say(Text(f"… et {hidden} de plus.", f"… and {hidden} more."))
    if any(problem.is_error for problem in report.problems):
        output.complain(Text(f"{deck} est inutilisable en l'état.", f"{deck} cannot be played as it is."))
        return False
    conclusion = Text(", jouable.", ", playable.") if report.problems else Text(", rien à signaler.", ", no problem.")
    output.say(Text(f"{deck} : ", f"{deck}: ") + _count_cards(report.cards) + conclusion)
    return True


def _count_cards(count: int) -> Text:
    plural = "s" if count > 1 else ""
    return Text(f"{count} carte{plural}", f"{count} card{plural}")


def _write_page(target: Path, page: str, replace: bool) -> None:
    if target.suffix.lower() not in (".html", ".htm"):  # which also keeps --force off the deck itself
        raise InputError(
            f"{target} : le nom doit finir par .html. Pour un PDF, imprimez cette page depuis un navigateur.",
            f"{target}: the name must end in .html. For a PDF, print that page from a browser.",
        )
    if target.exists() and not replace:
        raise InputError(
            f"{target} existe déjà. Choisissez un autre nom avec --output, ou remplacez-le avec --force.",
            f"{target} already exists. Choose another name with --output, or replace it with --force.",
        )
    try:
        disk.replace(target.resolve(), page.encode(errors="replace"))
    except (FileNotFoundError, NotADirectoryError):
        raise InputError(
            f"Le dossier {target.parent} n'existe pas. Créez-le, ou choisissez-en un autre.",
            f"The folder {target.parent} does not exist. Create it, or choose another.",
        ) from None
