"""When to offer the model that hears best, and in what words. The page and the terminal say the same."""

from referee.core.errors import RefereeError
from referee.core.text import USUAL_SPEECH, Text
from referee.hearing.engines.spec import EngineSpec
from referee.models import needs, sources
from referee.models.catalogue import Entry, catalogue
from referee.models.prepare import is_loadable
from referee.models.progress import size_text
from referee.tuning.choice.search import RefusedError

NO_VOSK = Text("Vosk, le petit modèle habituel, n'est pas disponible.", "Vosk, the usual small model, cannot be had.")

_UNMEASURED = Text(
    "L'arbitre écoute avec Vosk, dont la justesse n'a pas été mesurée, et non avec son meilleur modèle.",
    "The referee listens with Vosk, whose accuracy has not been measured, and not with its best model.",
)
_GAIN = Text(
    "Dans nos essais, Parakeet attrape plus de 9 « oui » ou « non » sur 10, même de l'autre côté de la table.",
    "In our tests, Parakeet catches over 9 in 10 of the words for yes and no, even from across the table.",
)
_AGAINST = {
    "vosk": Text(
        " Vosk, qui écoute pour l'instant, est bien plus petit, et sa justesse n'a pas été mesurée.",
        " Vosk, which listens for now, is far smaller, and its accuracy has not been measured.",
    ),
    "whisper": Text(
        " Whisper, qui écoute pour l'instant, en manque plus d'un sur trois à cette distance, et sonne plus tard.",
        " Whisper, which listens for now, misses over one in three from there, and rings later.",
    ),
}
_SMALL = Text(
    "Whisper base est plus léger, mais il manque bien plus de fautes : posez l'ordinateur près des joueurs.",
    "Whisper base is lighter, but misses many more faults: put the laptop near the players.",
)
_VOICE = Text("Sans elle, il parle comme un robot.", "Without it, the referee sounds like a robot.")


def upgrade_from(spec: EngineSpec) -> Entry | None:
    """None if it is on disk already, and so in use or passed over, or if this computer is too small for it."""
    best = catalogue().best
    return best if spec.engine in _AGAINST and not _is_on_disk(best) and not _obstacle_to(best) else None


def _is_on_disk(entry: Entry) -> bool:
    return any(is_loadable(source.path) for source in sources.wanted(entry.engine, None) if source.path)


def _obstacle_to(entry: Entry) -> Text | None:
    try:
        needs.check_can_run(entry)
        needs.check_disk(entry)
    except RefereeError as error:
        return error.text
    return None


def gain_of(entry: Entry, in_use: EngineSpec | None) -> Text:
    if entry.name == catalogue().voice.name:
        return _VOICE
    if entry != catalogue().best:
        return _SMALL
    is_known = in_use and (in_use.engine == "vosk" or in_use.speech == USUAL_SPEECH)  # Whisper's figure is for French
    return _GAIN + _AGAINST[in_use.engine] if in_use and is_known else _GAIN


def cost_of(entry: Entry) -> Text:
    left, kept = size_text(needs.left_to_download(entry)), size_text(entry.kept)
    return Text(
        f"{left.fr} à télécharger une seule fois, {kept.fr} gardés sur le disque",
        f"{left.en} to download once, {kept.en} kept on disk",
    )


def fetching_line(entry: Entry) -> Text:
    cost = cost_of(entry)
    return NO_VOSK + Text(
        f" L'arbitre télécharge {entry.title} : {cost.fr}.", f" The referee fetches {entry.title}: {cost.en}."
    )


def on_vosk_line() -> Text:
    """For those who get no offer: what they play on, and how to get better or why they cannot."""
    best = catalogue().best
    if _is_on_disk(best):  # the choice has said why it was passed over
        return _UNMEASURED
    return _UNMEASURED + " " + (_obstacle_to(best) or RefusedError.of(best).text)


def spare_voice_line(entry: Entry) -> Text:
    cost, command = cost_of(entry), f"referee models fetch {entry.name}"
    return Text(
        f"L'arbitre parle comme un robot. Pour une belle voix ({cost.fr}) : « {command} ».",
        f"The referee sounds like a robot. For a natural voice ({cost.en}): `{command}`.",
    )


def ready_line(entry: Entry) -> Text:
    if entry.name == catalogue().voice.name:
        return Text("L'arbitre a sa belle voix.", "The referee has its natural voice.")
    return Text(f"{entry.title} est prêt pour la prochaine partie.", f"{entry.title} is ready for the next game.")
