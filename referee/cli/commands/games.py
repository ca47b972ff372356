"""`referee games`: list and delete recorded games, and give each player's results."""

from pathlib import Path
from typing import Annotated

import typer

from referee.cli import options, output, result_lines
from referee.cli.help import argument, option, purpose
from referee.cli.new_file import new_file
from referee.core.errors import InputError, RefereeError
from referee.core.game import Json
from referee.core.text import Text
from referee.journal import store
from referee.journal.stored import list_games
from referee.review.results import spreadsheet
from referee.review.results.figures import totals_by_name
from referee.review.results.recorded import Selection, erase_results, read_results

app = options.new_app()

_NOT_CSV = (".xlsx", ".xls", ".ods", ".numbers", ".pdf", ".json")

_GroupOption = Annotated[
    str | None,
    option("--class NAME", "Seulement les parties de cette classe.", "Only the games of this class."),
]


@app.callback(
    invoke_without_command=True,
    help=purpose(
        "Lister ou effacer les parties enregistrées, ou en donner les résultats. Sans commande, les lister.",
        "List or delete recorded games, or give their results. With no command, list them.",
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
            "Quand la place manque, le son le plus ancien est effacé. Les résultats restent.",
            f"{count} game(s) in {store.root()}: {used:.0f} MB of {cap}. "
            "When space runs short, the oldest audio is deleted. Results stay.",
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


@app.command(help=purpose("Les résultats de chacun à Ni oui ni non.", "Each player's results at the Yes/No game."))
def results(
    game: Annotated[
        str | None, argument("GAME", "Une seule partie. Par défaut, toutes.", "One game. All of them by default.")
    ] = None,
    player: Annotated[str | None, option("--player NAME", "Seulement ce joueur.", "Only this player.")] = None,
    group: _GroupOption = None,
    target: Annotated[
        Path | None,
        option(
            "--export FILE",
            "Écrire un .csv pour Excel : une ligne par joueur et par partie.",
            "Write a .csv for Excel: a row for each player of each game.",
        ),
    ] = None,
    totals: Annotated[
        bool, option("--totals", "Avec --export : une seule ligne par joueur.", "With --export: one row a player.")
    ] = False,
    as_json: options.JsonOption = False,
) -> None:
    if totals and target is None:
        raise InputError("--totals ne sert qu'avec --export.", "--totals is only for --export.")
    if target and as_json:
        raise InputError("Choisissez entre --export et --json.", "Choose one of --export and --json.")
    if target and target.suffix.lower() in _NOT_CSV:
        raise InputError(
            f"{target} : l'export est un fichier CSV, qu'Excel ouvre. Finissez son nom par .csv.",
            f"{target}: the export is a CSV file, which Excel opens. End its name in .csv.",
        )
    found = read_results(Selection(game, group, player))
    for problem in found.problems:
        output.note(problem)
    if not found.games:
        output.note(result_lines.NO_MATCH if game or group or player else result_lines.NONE_YET)
    if target:
        with new_file(target) as file:
            file.write((spreadsheet.by_name if totals else spreadsheet.by_game)(found.games, output.language()))
        output.say(str(target))
        return
    for each in totals_by_name(found.games):
        if as_json:
            output.say_json(each.as_json())
        else:
            output.say(result_lines.account(each))


@app.command(
    help=purpose(
        "Effacer pour de bon les résultats d'un joueur. Les parties restent.",
        "Erase one player's results for good. The games stay.",
    )
)
def erase(
    name: Annotated[str, argument("NAME", "Tel que « referee games results » le donne.", "As in the results.")],
    group: _GroupOption = None,
) -> None:
    count = erase_results(Selection(group=group, player=name))
    output.say(Text(f"Résultats de {name} effacés : {count} partie(s).", f"Results of {name} erased: {count} game(s)."))


def _describe(game: Json) -> str:
    head = f"{game['id']}  {game['bytes'] / 1e6:6.1f} {output.said(Text('Mo', 'MB'))}"
    if game["problem"]:
        return f"{head}  {game['problem']}"
    line = f"{head}  {game['seconds'] / 60:4.0f} min  {game['title']}  {game['source'] or ', '.join(game['players'])}"
    unfinished = "" if game["finished"] else output.said(Text("  (inachevée)", "  (unfinished)"))
    return line + unfinished + (f"  {game['result']}" if game["result"] else "")
