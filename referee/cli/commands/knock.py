"""`referee knock`: a game of KNOCK, on the page or in the terminal, and `referee knock score`."""

from typing import Annotated

import typer

from referee.cli import options, output
from referee.cli.help import argument, option, purpose
from referee.core.errors import InputError
from referee.core.text import USUAL_SPEECH
from referee.games.knock.rules.cards import points
from referee.games.knock.rules.setup import parse_options, parse_setup
from referee.games.knock.written import read_cards
from referee.languages.packs import pack_named

app = options.new_app()


@app.callback(invoke_without_command=True, help=purpose("Arbitrer une partie de KNOCK.", "Referee a game of KNOCK."))
def knock(
    context: typer.Context,
    terminal: options.TerminalOption = False,
    players: Annotated[
        str | None,
        option(
            "--players Ana,Luc,Zoé",
            "Les 2 à 10 joueurs, dans le sens des aiguilles d'une montre.",
            "The 2 to 10 players, clockwise.",
        ),
    ] = None,
    mode: Annotated[
        str | None,
        option(
            "--mode cards|sheet|phones",
            "De vraies cartes (cards, par défaut), la feuille de score seule (sheet), ou les mains sur les "
            "téléphones (phones).",
            "Real cards (the default), the score sheet alone, or hands dealt to phones.",
        ),
    ] = None,
    rounds: Annotated[
        int | None, option("--rounds N", "Le nombre de manches. Par défaut 10.", "How many rounds. Default 10.")
    ] = None,
    wild_jack: Annotated[
        bool | None,
        option(
            "--wild-jack/--no-wild-jack",
            "Permettre ou non de poser un valet sur n'importe quelle carte.",
            "Whether a jack goes on any card.",
        ),
    ] = None,
    seed: options.SeedOption = None,
    resume: options.ResumeOption = False,
    no_record: options.NoRecordOption = False,
    orders: options.OrdersOption = None,
    port: options.PortOption = None,
    lan: options.LanOption = False,
    no_browser: options.NoBrowserOption = False,
    input_file: options.InputOption = None,
    device: options.DeviceOption = None,
    speaker: options.SpeakerOption = None,
    speech: options.SpeechOrLastOption = None,
    engine: options.EngineOption = None,
    model: options.ModelOption = None,
    profile: options.ProfileOption = None,
) -> None:
    if context.invoked_subcommand:
        return
    from referee.cli.play_flags import split
    from referee.web.launch import Launch

    names = None if players is None else split([players])
    given = {"players": names, "mode": mode, "rounds": rounds, "wild_jack": wild_jack}
    setup = {name: value for name, value in given.items() if value is not None}
    checked = parse_options(setup)
    setup |= {name: checked[name] for name in checked.keys() & setup.keys()}
    if terminal and (lan or checked["mode"] == "phones"):
        raise InputError(
            "Les téléphones passent par la page : ôtez --terminal.", "Phones join through the page: drop --terminal."
        )
    if terminal and names is None and not resume:
        from referee.cli.terminal.screen import ask_for_players

        setup["players"] = split([ask_for_players()])
    if "players" in setup:
        parse_setup(setup)  # refused here, rather than on a page that may never be opened
    launch = Launch(
        game="knock",
        setup=setup,
        seed=seed,
        input=input_file,
        resume=resume,
        record=not no_record,
        orders=orders,
        speech=speech,
        engine=engine,
        model=model,
        profile=profile,
        device=device,
        speaker=speaker,
        language=output.chosen_language(),
        port=port,
        lan=lan,
        browser=not no_browser,
    )
    if terminal:
        from referee.cli.terminal.knock_screen import KnockScreen
        from referee.cli.terminal.screen import play_in_terminal

        play_in_terminal(launch, KnockScreen())
    else:
        from referee.web import serve

        serve(launch)


@app.command(
    context_settings={"ignore_unknown_options": True},
    help=purpose(
        "Afficher ce que valent les cartes restées en main.", "Print what the cards left in a hand are worth."
    ),
)
def score(
    cards: Annotated[
        list[str],
        argument(
            "CARDS",
            'Comme "roi, 8, dame de cœur, as" ou R V 10♠.',
            'As in "roi, 8, as" or, with --speech en, "king, 8, queen of hearts" or K J 10♠.',
        ),
    ],
    speech: options.SpeechOption = USUAL_SPEECH,
) -> None:
    output.say(str(points(read_cards(" ".join(cards), pack_named(speech).card_words))))
