"""A track, written as text (N3)."""

from referee.core.errors import InputError, about

DEFAULT_TRACK = "..D..D.D.*"
MAX_SQUARES = 40
PLAIN, DRING, CENTRE = ".", "D", "*"


def parse_track(text: str) -> str:
    """The track in its plain spelling. Spaces, a lowercase d and an editor's "…" are forgiven."""
    track = "".join(text[: 10 * MAX_SQUARES].split()).replace("…", "...").replace("d", DRING)
    stray = next((square for square in track if square not in (PLAIN, DRING, CENTRE)), None)
    if len(text) > 10 * MAX_SQUARES or not 2 <= len(track) <= MAX_SQUARES:
        fr, en = f"elle doit avoir de 2 à {MAX_SQUARES} cases", f"it must have 2 to {MAX_SQUARES} squares"
    elif stray is not None:
        shown = stray if stray.isprintable() else "?"
        fr, en = f"« {shown} » n'est pas une case", f"“{shown}” is not a square"
    elif track.find(CENTRE) != len(track) - 1:
        fr, en = "elle doit finir par le centre, et n'en avoir qu'un", "it must end with the centre, and have only one"
    else:
        return track
    with about("track"):
        raise InputError(
            f"Piste incorrecte : {fr}. Écrivez . pour une case simple, D pour DRING et * pour le centre, "
            f"comme {DEFAULT_TRACK}",
            f"Bad track: {en}. Write . for a plain square, D for DING and * for the centre, as in {DEFAULT_TRACK}",
        )
