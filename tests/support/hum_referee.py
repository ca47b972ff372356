"""The real program, with hums for speech: `python -m tests.support.hum_referee ARGUMENTS`."""

from referee.cli.main import main
from referee.tuning.choice import choose
from tests.support.hums import HumSpec

if __name__ == "__main__":
    choose.choose = lambda *_: HumSpec()
    main()
