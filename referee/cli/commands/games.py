"""`referee games`: list and delete recorded games."""

from typing import Annotated

import typer

from referee.cli import options, output
from referee.cli.help import argument, option, purpose
from referee.core.errors import InputError, RefereeError
from referee.core.game import Json
from referee.core.text import Text
from referee.journal import store
from referee.journal.stored import list_games

app = options.new_app()


@app.callback(
    invoke_without_command=True,
    help=purpose(
        "Lister ou effacer les parties enregistrées. Sans commande, les lister.",
        "List or delete recorded games. With no command, list them.",
    ),
)
def games(context: typer.Context, as_json: options.JsonOption = False) -> None:
    if context.invoked_subcommand is None:
        list_(as_json)


@app.command(
    "list",
    help=purpose("Lister les parties enregistrées, la plus récente d'abord.", "List the recorded games, newest first."),
)
def list_(as_json: options.JsonOption = False) -> None:
    found = list_games(output.language())
    for game in found:
        if as_json:
            output.say_json(game)
        else:
            output.say(_describe(game))
    count, used, cap = len(found), sum(game["bytes"] for game in found) / 1e6, store.CAP_BYTES // 10**6
    output.note(
        Text(
            f"{count} partie(s) dans {store.root()} : {used:.0f} Mo sur {cap}. "
            "Les plus anciennes sont effacées quand la place manque.",
            f"{count} game(s) in {store.root()}: {used:.0f} MB of {cap}. The oldest are deleted when space runs short.",
        )
    )


@app.command(
    help=purpose("Effacer des parties pour de bon, avec leur son.", "Delete games for good, with their audio.")
)
def delete(
    ids: Annotated[
        list[str] | None,
        argument("GAME", "Telles que « referee games » les nomme.", "As `referee games` lists them."),
    ] = None,
    everything: Annotated[bool, option("--all", "Toutes les parties enregistrées.", "Every recorded game.")] = False,
) -> None:
    if bool(ids) == everything:
        raise InputError("Nommez les parties à effacer, ou donnez --all.", "Name the games to delete, or give --all.")
    folders = [store.find_game(name) for name in dict.fromkeys(ids)] if ids else store.game_folders()
    code = 0
    for folder in folders:
        try:
            store.delete(folder)
        except RefereeError as error:
            output.complain(error.text)
            code = error.exit_code
        else:
            output.say(Text(f"Effacée : {folder.name}", f"Deleted: {folder.name}"))
    raise typer.Exit(code)


def _describe(game: Json) -> str:
    head = f"{game['id']}  {game['bytes'] / 1e6:6.1f} {output.said(Text('Mo', 'MB'))}"
    if game["problem"]:
        return f"{head}  {game['problem']}"
    line = f"{head}  {game['seconds'] / 60:4.0f} min  {game['title']}  {game['source'] or ', '.join(game['players'])}"
    unfinished = "" if game["finished"] else output.said(Text("  (inachevée)", "  (unfinished)"))
    return line + unfinished + (f"  {game['result']}" if game["result"] else "")
