"""What the referee says, in both languages."""

from referee.core.text import Text
from referee.games.yesno.judge.findings import Misreading
from referee.games.yesno.rules.events import Asked, Move, Noted, Ruled
from referee.games.yesno.rules.state import Reading, State

DECK_LABELS = {
    "child": Text("Enfants", "Children"),
    "adult": Text("Adultes", "Adults"),
    "beginner": Text("Premiers pas", "First steps"),
}

NO_BELL = Text(
    "J'entends des questions, mais personne n'a sonné. J'ouvre la carte ?",
    "I hear questions, but nobody rang. Shall I open the card?",
)
OPEN_IT = {"yes": Text("Oui, on joue", "Yes, we are playing"), "no": Text("Non, on discute", "No, just talking")}

_HEADLINES = {
    "repeat": Text("RÉPÉTITION", "REPEAT"),
    "timeout": Text("TROP LENT", "TOO SLOW"),
    "refusal": Text("REFUS", "REFUSAL"),
    "nod": Text("SIGNE DE TÊTE", "NOD"),
    "missed": Text("FAUTE", "FAULT"),
    "word": Text("MOT INTERDIT", "BANNED WORD"),
}
_DEEDS = {
    "repeat": Text("a répondu trois fois « {heard} »", "answered “{heard}” three times"),
    "timeout": Text("a trop attendu", "waited too long"),
    "refusal": Text("a refusé de répondre", "refused to answer"),
    "nod": Text("a répondu de la tête", "answered with a nod or a shake"),
    "missed": Text("a fait une faute", "made a fault"),
}
_SAID = Text("a dit « {heard} »", "said “{heard}”")
_RULES = {
    "repeat": Text("Pas trois fois la même réponse", "Not the same answer three times"),
    "timeout": Text("Il faut répondre à temps", "An answer must come in time"),
    "refusal": Text("Il faut répondre", "Every question must be answered"),
    "nod": Text("Ni oui ni non de la tête", "No yes or no with the head"),
    **dict.fromkeys(("oui", "non"), Text("Ni oui ni non", "Neither oui nor non")),
    "si": Text("« si » vaut un oui", "“si” counts as a yes"),
    "word": Text("Règle maison : mot interdit", "House rule: a banned word"),
}
_NI_OUI_NI_NON = Text("Ni oui ni non", "Neither yes nor no")
_VOID = Text("La question a été mal lue", "The question was misread")
_MISREADINGS = {
    "added": Text("a ajouté « {text} » à la question {number}", "added “{text}” to question {number}"),
    "dropped": Text("a oublié « {text} » à la question {number}", "left “{text}” out of question {number}"),
    "skipped": Text("a sauté la question {number}", "skipped question {number}"),
}
_FAULT = Text("Il y a eu une faute", "There was a fault")
_CHOICES = {
    ("fault", "yes"): _FAULT,
    ("fault", "no"): Text("Sans faute : sonné à tort", "No fault: rung by mistake"),
    ("survived", "yes"): Text("Sans faute", "No fault"),
    ("survived", "no"): _FAULT,
}
_THE_READER = Text("le lecteur", "the reader")
_RESUME = Text("Reprendre la lecture", "Go on reading")


def headline(fault: str) -> Text:
    return _HEADLINES.get(fault) or _same(fault.upper())


def fault_name(fault: str) -> Text | None:
    if fault == "missed":
        return None
    named = _HEADLINES.get(fault)
    return Text(named.fr.lower(), named.en.lower()) if named else Text(f"« {fault} »", f"“{fault}”")


def rule_of(noted: Noted) -> Text:
    return _VOID if noted.void else _RULES.get(noted.call.fault, _NI_OUI_NI_NON)


def ruling_text(state: State, ruled: Ruled) -> Text:
    name = "" if ruled.seat is None else _name(state, ruled.seat)
    pawn = "" if ruled.seat is None else state.setup.pawn_name(ruled.seat)
    match ruled.kind:
        case "fault":
            assert ruled.moment is not None
            text = _deed(state, state.moments[ruled.moment]) + "."
            if ruled.seat is None and not (state.setup.is_solo or state.setup.classroom):
                text += Text(" Personne ne peut plus sonner.", " Nobody is left to ring.")
        case "survived":
            text = Text(f"{name} a tenu jusqu'au bout.", f"{name} got to the end.")
        case "mistake" if ruled.rule == "N16":
            text = Text(f"{name} n'avait pas le droit de sonner.", f"{name} had no right to ring.")
        case "mistake":
            text = Text(f"{pawn} a sonné à tort.", f"{pawn} rang by mistake.")
        case "passed":
            return Text("Carte passée : personne ne bouge.", "Card passed: nobody moves.")
        case "placed":
            return Text(f"{pawn} : position corrigée à la main.", f"{pawn} was put right by hand.")
        case "resumed":
            text = Text("Faute annulée : la lecture reprend.", "Call overturned: the reading resumes.")
        case "overturned":
            text = Text("Faute annulée.", "Call overturned.")
    for move in ruled.moves:
        text += _same(f" {state.setup.pawn_name(move.seat)} ") + _move(state, move)
    if ruled.kind == "mistake":
        text += Text(f" {pawn} ne sonne plus sur cette carte.", f" {pawn} is out for this card.")
    return text


def moment_note(state: State, noted: Noted) -> Text:
    deed = _deed(state, noted)
    if noted.void:
        return deed + Text(", mais la question était mal lue.", ", but the question was misread.")
    if noted.status == "doubtful":
        return Text("Pas sûr : ", "Not sure: ") + deed + Text(" ?", "?")
    return deed + Text(", et personne n'a sonné.", ", and nobody rang.")


def misreading_note(state: State, card: Reading, misreading: Misreading) -> Text:
    deed = _filled(_MISREADINGS[misreading.kind], text=misreading.text, number=misreading.question + 1)
    return _speaker(state, card.opened.reader, Text("Le lecteur", "The reader")) + " " + deed + "."


def alike_note(state: State, seats: tuple[int, int]) -> Text:
    return (
        _speaker(state, seats[0])
        + Text(" et ", " and ")
        + _speaker(state, seats[1])
        + Text(
            " ont presque la même voix : je me fie à la carte. Ne parlez pas en même temps.",
            " sound almost the same, so I go by the card. Do not speak at once.",
        )
    )


def ask_text(state: State, card: Reading, ask: Asked) -> Text:
    name = _name(state, card.opened.answerer)
    if ask.kind == "survived":
        cause = (
            Text("Je n'ai pas tout entendu. ", "I did not hear all of it. ")
            if ask.deaf
            else Text("Je n'ai entendu aucune réponse. ", "I heard no answer. ")
        )
        return cause + Text(f"Est-ce que {name} a tenu jusqu'au bout ?", f"Did {name} get to the end?")
    if ask.kind == "who" and ask.moment is None:
        return Text("Je n'ai pas entendu de faute. Qui a sonné ?", "I heard no fault. Who rang?")
    if ask.moment is None:
        return _who_rang(state, card, ask) + Text(
            f"Je n'ai pas bien entendu. Est-ce que {name} a fait une faute ?", f"I could not hear. Was {name} at fault?"
        )
    noted = state.moments[ask.moment]
    if ask.kind == "who":
        return _deed(state, noted) + Text(". Qui a sonné en premier ?", ". Who rang first?")
    return (
        _who_rang(state, card, ask) + moment_note(state, noted) + Text(" À la table de décider.", " The table decides.")
    )


def _who_rang(state: State, card: Reading, ask: Asked) -> Text:
    """The real bell names nobody, unless only one player may ring."""
    seats = card.ringers if ask.ringer is None else (ask.ringer,)
    if len(seats) != 1:
        return Text("Quelqu'un a sonné. ", "Someone rang. ")
    return _same(state.setup.pawn_name(seats[0])) + Text(" a sonné. ", " rang. ")


def choice_label(state: State, ask: Asked, choice: str) -> Text:
    if choice.isdigit():
        return _same(state.setup.pawn_name(int(choice)))
    return _CHOICES.get((ask.kind, choice), _RESUME)


def _deed(state: State, noted: Noted) -> Text:
    deed = _filled(_DEEDS.get(noted.call.fault, _SAID), heard=noted.call.heard or noted.call.fault)
    if not noted.call.heard and noted.call.fault in ("repeat", "word"):
        deed = _DEEDS["missed"]
    return _same(f"{_name(state, noted.answerer)} ") + deed


def _move(state: State, move: Move) -> Text:
    count, forward = abs(move.target - move.origin), move.target > move.origin
    if state.setup.rules.travel:
        if count > 1:
            return Text(f"a maintenant {move.target} carte(s).", f"now holds {move.target} card(s).")
        return Text("gagne la carte.", "wins the card.") if forward else Text("rend une carte.", "gives a card back.")
    squares = Text(f"de {count} cases.", f"{count} squares.") if count > 1 else Text("d'une case.", "a square.")
    return (Text("avance ", "moves on ") if forward else Text("recule ", "goes back ")) + squares


def _name(state: State, seat: int) -> str:
    return state.setup.players[seat].name


def _speaker(state: State, seat: int | None, teacher: Text = _THE_READER) -> Text:
    return teacher if seat is None or seat == len(state.setup.players) else _same(_name(state, seat))


def _same(text: str) -> Text:
    return Text(text, text)


def _filled(template: Text, **fields: object) -> Text:
    return Text(template.fr.format(**fields), template.en.format(**fields))
