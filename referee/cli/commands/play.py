"""`referee play`: a game of Ni oui ni non, on the page or in the terminal."""

from typing import Annotated

from referee.cli import class_flags, options, output
from referee.cli import play_flags as flags
from referee.cli.help import option, purpose
from referee.core.errors import InputError
from referee.core.text import USUAL_SPEECH
from referee.games.registry import games_in
from referee.games.yesno.classes.lists import find_list, remember_list
from referee.web.launch import Launch

_GAME = "yesno"

app = options.new_app()


@app.command(help=purpose("Arbitrer toute une partie de Ni oui ni non.", "Referee a whole Yes/No game."))
def play(
    terminal: options.TerminalOption = False,
    players: flags.Players = None,
    child: flags.Children = None,
    first_reader: flags.FirstReader = None,
    deck: Annotated[
        list[str] | None,
        option(
            "--deck NAME_OR_FILE",
            "Un paquet avec lequel jouer ; à répéter pour en prendre plusieurs.",
            "A deck to play with; repeat it for several.",
        ),
    ] = None,
    reader: Annotated[
        bool,
        option(
            "--reader",
            "Lire vos propres cartes, au texte inconnu. Une vraie sonnette ouvre chacune.",
            "Read your own cards, whose text is unknown. A real bell opens each.",
        ),
    ] = False,
    answers_only: Annotated[
        bool,
        option(
            "--answers-only",
            "Une touche ouvre et ferme chaque carte, et toutes les voix sont jugées.",
            "A key opens and closes each card, and every voice is judged.",
        ),
    ] = False,
    non_reader: flags.NonReaders = None,
    read_aloud: flags.ReadAloud = False,
    pace: flags.Pace = None,
    announce: flags.Announce = None,
    volume: flags.Volume = None,
    voice: flags.VoiceFolder = None,
    class_name: class_flags.ClassName = None,
    teams: class_flags.Teams = None,
    teacher: class_flags.Teacher = False,
    rounds: class_flags.Rounds = None,
    absent: class_flags.Absent = None,
    seed: options.SeedOption = None,
    settings: flags.Settings = None,
    mode: flags.Mode = None,
    travel: flags.Travel = None,
    track: flags.Track = None,
    slang: flags.Slang = None,
    hums: flags.Hums = None,
    answer_timeout: flags.Timeout = None,
    child_answer_timeout: flags.ChildTimeout = None,
    head_start: flags.HeadStarts = None,
    child_head_start: flags.ChildHeadStart = None,
    extra_words: flags.ExtraWords = None,
    faults_off: flags.FaultsOff = None,
    misreading: flags.Misreading = None,
    race_window: flags.RaceWindow = None,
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
    rules = flags.house_rules(
        settings,
        mode=mode,
        travel=travel,
        track=track,
        slang=slang,
        hums=hums,
        answer_timeout=flags.decimal(answer_timeout),
        child_answer_timeout=flags.decimal(child_answer_timeout),
        child_head_start=child_head_start,
        extra_words=flags.split(extra_words),
        faults_off=flags.table_wide(faults_off),
        misreading=misreading,
        race_window=flags.decimal(race_window),
        pace=pace,
        announce=announce,
    )
    if terminal and lan:
        raise InputError(
            "Les téléphones passent par la page : ôtez --terminal ou --lan.",
            "Phones join through the page: drop --terminal or --lan.",
        )
    kept = find_list(class_name) if class_name and players is None else None
    if players is None and not kept and not resume and terminal:
        from referee.cli.terminal.screen import ask_for_players

        players = ask_for_players()
    names = list(kept.players) if kept else flags.split([players or ""])
    setup = flags.seat_players(names, child, first_reader, head_start, faults_off, non_reader, absent)
    given = {"rules": rules, "decks": deck, "own_cards": reader, "answers_only": answers_only, "read_aloud": read_aloud}
    setup |= {name: value for name, value in given.items() if value}
    setup = class_flags.with_class(setup, kept.name if kept else class_name, teams, teacher, rounds)
    if class_name or (players is not None and not terminal):
        game = games_in(speech or USUAL_SPEECH)[_GAME]
        game.start(setup, 0)  # refused here, rather than on a page that may never be opened
    if terminal and not resume:
        class_flags.check_keys_suffice(setup)
    if class_name and not kept:
        remember_list(class_name, names)
    launch = Launch(
        game=_GAME if terminal or resume or input_file or setup.keys() - {"rules"} else None,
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
        voice=voice,
        volume=volume,
        language=output.chosen_language(),
        port=port,
        lan=lan,
        browser=not no_browser,
    )
    if terminal:
        from referee.cli.terminal.screen import play_in_terminal
        from referee.cli.terminal.yesno_screen import YesNoScreen

        play_in_terminal(launch, YesNoScreen(), real_time=answers_only)  # keys need time to be pressed
    else:
        from referee.web import serve

        serve(launch)
