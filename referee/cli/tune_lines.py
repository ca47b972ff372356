"""What `referee tune` prints."""

from collections.abc import Iterator
from dataclasses import asdict

from referee.cli import output
from referee.cli.calls import timestamp
from referee.core.clock import RATE
from referee.core.text import Text
from referee.core.thresholds import OF_SOUND, Thresholds
from referee.tuning.calibration.calibrate import Calibration
from referee.tuning.settings import LABELS, words_of
from referee.tuning.sweep import search
from referee.tuning.sweep.study import Proposal, spot_json, tallies
from referee.tuning.sweep.tally import Tally

_CURVE_ROWS = 12
_BAR = 16
_MOST_ERRORS = 15


def proposal(found: Proposal, speech: str) -> Iterator[Text | str]:
    scores, present = found.scores, found.present
    minutes = sum(each.samples for each in scores.takes) / RATE / 60
    takes, groups, faults = len(scores.takes), len(scores.groups), scores.tally(found.thresholds).due
    yield Text(
        f"{minutes:.1f} min ; extraits : {takes} ; fautes : {faults} ; parties, voix ou enregistrements : {groups}",
        f"{minutes:.1f} min; takes: {takes}; faults: {faults}; games, speakers or recordings: {groups}",
    )
    yield ""
    yield from _curve(found, words_of(speech))
    yield ""
    yield Text(
        f"Proposition pour {found.budget:g} sonneries à tort par heure au plus :",
        f"Proposal for at most {found.budget:g} wrong rings an hour:",
    )
    yield from _changes(present.heard_with, found.thresholds)
    before = tallies(present, present.heard_with)
    for family, after in tallies(scores, found.thresholds).items():
        yield ""
        yield LABELS[OF_SOUND[family]] if family in OF_SOUND else Text("Sur tout le son", "On all the audio")
        yield from _compared(before[family], after, Text("proposé", "proposed"))
    if found.held_out:
        yield Text("Sur ce qui a été laissé de côté, à tour de rôle", "On what was held out, each share in turn")
        yield from _compared(found.held_out.before, found.held_out.after, Text("essayé ", "tried   "))
    yield from _errors(found)
    yield ""
    yield found.conclusion
    yield from found.cautions
    yield ""
    yield found.advice


def calibration(found: Calibration) -> Iterator[Text | str]:
    yield Text("Bruit de la pièce : ", "The room's noise: ") + f"{found.noise_db:.0f} dB"
    for player in found.players:
        over, score = f"{player.above_noise_db:.0f} dB", f"{player.right}/{player.words}"
        learnt = (
            Text("voix apprise", "voice learnt") if player.timbres else Text("voix non apprise", "voice not learnt")
        )
        yield Text(
            f"{player.name} : {over} au-dessus du bruit, {score} bien jugés, {learnt.fr}",
            f"{player.name}: {over} above the noise, {score} ruled right, {learnt.en}",
        )
    for kind, recognised in found.sounds.items():
        outcome = Text(" : son reconnu", ": recognised") if recognised else Text(" : rien", ": not recognised")
        yield LABELS[OF_SOUND[kind]] + outcome
    yield from _changes(found.present, found.thresholds)
    yield found.verdict
    yield from found.advice


def _curve(found: Proposal, words: dict[str, str]) -> Iterator[Text | str]:
    points, proposed = search.curve(found.scores, found.thresholds), found.scores.tally(found.thresholds)
    every = -(-len(points) // _CURVE_ROWS)
    missed, wrong = output.said(Text("fautes manquées (à 95 %)", "faults missed (95%)")), Text("à tort", "wrong rings")
    yield f"  {' '.join(f'{word:>5}' for word in words.values())}  {missed:<{_BAR + 20}}" + output.said(
        wrong + Text(" par heure", " an hour")
    )
    for index, point in enumerate(points):
        tally = point.tally
        if index % every == 0 or tally == proposed:
            settings = " ".join(f"{getattr(point.thresholds, name):5.2f}" for name in words)
            bar = "#" * round(tally.missed_share * _BAR)
            yield f"{'>' if tally == proposed else ' '} {settings}  {bar:.<{_BAR}} {_missed(tally):<19}{_wrong(tally)}"


def _changes(before: Thresholds, after: Thresholds) -> list[Text | str]:
    old = asdict(before)
    lines: list[Text | str] = [
        f"  {key}: {old[key]:g} → {new:g}" for key, new in asdict(after).items() if new != old[key]
    ]
    return lines or [Text("  Les seuils ne changent pas.", "  The thresholds stay as they are.")]


def _compared(before: Tally, after: Tally, other: Text) -> Iterator[Text]:
    for title, tally in ((Text("actuel ", "present "), before), (other, after)):
        missed, wrong = f"{tally.missed}/{tally.due}, {_missed(tally).strip()}", _wrong(tally).strip()
        yield Text(
            f"  {title.fr}  manqués : {missed} ; à tort : {tally.wrong}, soit par heure {wrong}",
            f"  {title.en}  missed: {missed}; wrong: {tally.wrong}, or an hour {wrong}",
        )


def _errors(found: Proposal) -> Iterator[Text | str]:
    errors = found.scores.errors(found.thresholds)
    if errors:
        yield ""
    for spot in map(spot_json, errors[:_MOST_ERRORS]):
        what = Text("manqué", "missed") if spot["error"] == "missed" else Text("à tort", "wrong ")
        place = f"{spot['source']} {timestamp(spot['start']).en.strip()}"
        yield Text("  ", "  ") + what + f"  {spot['kind']} {spot['confidence']:.2f}  {place}  {spot['heard'][:60]}"
    if (more := len(errors) - _MOST_ERRORS) > 0:
        yield Text(f"  … et {more} de plus : --page les fait écouter.", f"  … and {more} more: --page plays them.")


def _missed(tally: Tally) -> str:
    low, high = tally.missed_interval
    return f"{tally.missed_share:4.0%} [{low * 100:.0f}–{high * 100:.0f}]"


def _wrong(tally: Tally) -> str:
    low, high = tally.wrong_interval
    return f"{tally.wrong_an_hour:6.1f} [{low:.1f}–{high:.1f}]"
