"""The parts of a terminal that every game shares: what the referee is doing, and an instant replay."""

from rich.text import Text as Styled

from referee.core.clock import Samples
from referee.core.game import Moment
from referee.core.text import Language, Text
from referee.languages.orders import OrderWords
from referee.review.clips import peaks
from referee.review.dispute import status_of
from referee.session.snapshot import Status

KEYS_HELP = Text(
    "r réécouter · l au ralenti · b la précédente · m maintenir · x casser · u annuler · p pause · q quitter",
    "r replay · l slowly · b the one before · m uphold · x overturn · u undo · p pause · q quit",
)

_HINTED = ("undo", "replay", "fault", "pause")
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


def order_lines(status: Status, language: Language, words: OrderWords | None, *, asking: bool) -> list[Styled]:
    """The reply to a spoken order, and what can be said now."""
    lines = []
    if status.reply:
        lines.append(
            Styled(status.reply.text.said_in(language), "bold green" if status.reply.obeyed else "bold yellow")
        )
    if words and status.awaits_resume:
        lines.append(Styled(_awaits_resume(words).said_in(language), "bold yellow"))
    elif words and status.orders and status.listening:
        lines.append(Styled(_what_to_say(words, asking).said_in(language), "dim"))
    return lines


def _what_to_say(words: OrderWords, asking: bool) -> Text:
    if asking:
        spoken = Text("", " in French") if words.language == "fr" else Text(" en anglais", "")
        return Text(
            f"Ou dites « {words.name} », puis votre réponse{spoken.fr}.",
            f"Or say “{words.name}”, then your answer{spoken.en}.",
        )
    orders = " · ".join(words.shown[name] for name in _HINTED if name in words.shown)
    return Text(f"À la voix : « {words.name} », puis {orders}", f"By voice: “{words.name}”, then {orders}")


def _awaits_resume(words: OrderWords) -> Text:
    order = words.shown["resume"]
    return Text(
        f"Pause : l'arbitre n'écoute que « {order} », et ne garde rien.",
        f"Paused: the referee listens for “{order}” alone, and keeps nothing.",
    )


def status_news(before: Status, after: Status, words: OrderWords | None) -> list[Text]:
    """What a status line would have shown, for output that is not a terminal."""
    told = _remarks(before, words)
    return [remark for remark in _remarks(after, words) if remark not in told]


def _remarks(status: Status, words: OrderWords | None) -> list[Text]:
    remarks = (
        status.listening and Text("L'arbitre écoute.", "The referee is listening."),
        status.paused and (_awaits_resume(words) if words and status.awaits_resume else Text("Pause.", "Paused.")),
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
