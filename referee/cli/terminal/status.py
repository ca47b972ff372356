"""The parts of a terminal that every game shares: what the referee is doing, and an instant replay."""

from rich.text import Text as Styled

from referee.core.clock import Samples
from referee.core.game import Moment
from referee.core.text import Language, Text
from referee.review.clips import peaks
from referee.review.dispute import status_of
from referee.session.snapshot import Status

KEYS_HELP = Text(
    "r réécouter · l au ralenti · b la précédente · m maintenir · x casser · u annuler · p pause · q quitter",
    "r replay · l slowly · b the one before · m uphold · x overturn · u undo · p pause · q quit",
)

_ORDERS_HELP = Text(
    "À la voix : « arbitre », puis annule · on réécoute · faute · pause",
    "By voice: “arbitre”, then annule · on réécoute · faute · pause",
)
_ANSWER_HELP = Text("Ou dites « arbitre », puis votre réponse.", "Or say “arbitre”, then your answer in French.")
_AWAITS_RESUME = Text(
    "Pause : l'arbitre n'écoute que « on reprend », et ne garde rien.",
    "Paused: the referee listens for “on reprend” alone, and keeps nothing.",
)

_BARS = "▁▂▃▄▅▆▇█"
_WAVEFORM_WIDTH = 60
_METER_WIDTH = 10


def status_line(status: Status, language: Language) -> Styled:
    if status.paused:
        doing, style = Text("EN PAUSE", "PAUSED"), "bold yellow"
    elif status.playing:
        doing, style = Text("réécoute", "replaying"), "cyan"
    elif status.listening:
        doing, style = Text("à l'écoute", "listening"), "green"
    elif status.input_ended:
        doing, style = Text("fin du fichier", "end of the file"), ""
    elif status.engine is None:
        doing, style = Text("au clavier seulement", "keys only"), "yellow"
    else:
        doing, style = Text("n'écoute pas", "not listening"), "bold red"
    level = round(status.level * _METER_WIDTH)
    kept = Text("enregistre", "recording") if status.is_saving else Text("n'enregistre pas", "not recording")
    line = Styled.assemble(
        (doing.said_in(language), style), f" [{'#' * level:.<{_METER_WIDTH}}] · ", kept.said_in(language)
    )
    if status.lagging:
        late = Text(f" · en retard de {status.lag_s:.0f} s", f" · {status.lag_s:.0f} s behind")
        line.append(late.said_in(language), "bold red")
    return line


def order_lines(status: Status, language: Language, *, asking: bool) -> list[Styled]:
    """The reply to a spoken order, and what can be said now."""
    lines = []
    if status.reply:
        lines.append(
            Styled(status.reply.text.said_in(language), "bold green" if status.reply.obeyed else "bold yellow")
        )
    if status.awaits_resume:
        lines.append(Styled(_AWAITS_RESUME.said_in(language), "bold yellow"))
    elif status.orders and status.listening:
        lines.append(Styled((_ANSWER_HELP if asking else _ORDERS_HELP).said_in(language), "dim"))
    return lines


def status_news(before: Status, after: Status) -> list[Text]:
    """What a status line would have shown, for output that is not a terminal."""
    told = _remarks(before)
    return [remark for remark in _remarks(after) if remark not in told]


def _remarks(status: Status) -> list[Text]:
    remarks = (
        status.listening and Text("L'arbitre écoute.", "The referee is listening."),
        status.paused and (_AWAITS_RESUME if status.awaits_resume else Text("Pause.", "Paused.")),
        status.lagging and Text("L'arbitre a du retard.", "The referee is lagging."),
        status.trouble,
        *status.notices,
    )
    return [remark for remark in remarks if remark]


def replay_lines(moment: Moment, start: int, samples: Samples, language: Language) -> list[str]:
    """The waveform with the disputed word marked, and what the referee made of it."""
    call, length = moment.call, max(len(samples), 1)
    heights = peaks([(start, samples)], start, start + length, _WAVEFORM_WIDTH)
    loudest = max(heights) or 1.0
    first, last = (min(max(at - start, 0), length - 1) * _WAVEFORM_WIDTH // length for at in (call.start, call.end))
    heard = call.heard or call.fault
    summary = Text(
        f"{moment.who} : « {heard} » · confiance {call.confidence:.0%} · ",
        f"{moment.who}: “{heard}” · confidence {call.confidence:.0%} · ",
    )
    return [
        *([moment.question] if moment.question else []),
        "".join(_BARS[round(height / loudest * (len(_BARS) - 1))] for height in heights),
        " " * first + "^" * (last - first + 1),
        (summary + moment.rule + " · " + status_of(moment)).said_in(language),
    ]
