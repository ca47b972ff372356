"""An icon that starts this very installation, on the desktop and, where the system has one, in the menu."""

import shlex
import sys
from pathlib import Path

from referee.core.disk import reason_for
from referee.core.errors import RefereeError
from referee.core.text import Text

_ARGUMENTS = "-P -m referee"  # -P: a folder called referee in the user's home is not the program
_PICTURE = Path(__file__).with_name({"win32": "bell.ico", "darwin": "bell.icns"}.get(sys.platform, "bell.png"))


def make_icon() -> Path:
    """Returns the one on the desktop. An earlier one is replaced."""
    try:
        import pyshortcuts  # on Windows it loads the shell's libraries

        made = pyshortcuts.make_shortcut(
            **_command(),
            name="referee",
            description="Ni oui ni non, KNOCK",
            icon=str(_PICTURE),
            terminal=sys.platform == "darwin",  # there, the right to use the microphone is the Terminal's
        )
    except Exception as error:  # Windows' shell has errors of its own kind
        cause = reason_for(error) if isinstance(error, OSError) else Text("le système refuse", "the system refuses")
        raise RefereeError(
            f"Impossible de créer l'icône : {cause.fr}. Vérifiez que vous pouvez écrire sur le Bureau.",
            f"Cannot make the icon: {cause.en}. Check that you can write to the desktop.",
        ) from error
    return Path(made.desktop_dir, made.target)


def _command() -> dict[str, str]:
    """pyshortcuts quotes a path with spaces on Windows alone, where "_" stands for this Python."""
    if sys.platform == "win32":
        return {"script": f"_ {_ARGUMENTS}"}
    quoted = shlex.quote(sys.executable) if sys.platform == "darwin" else f'"{sys.executable}"'
    return {"script": _ARGUMENTS, "executable": quoted}
