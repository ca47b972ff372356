"""The real background fetch, given the small Parakeet of the `parakeet` fixture and the scripted trial."""

import sys
from dataclasses import replace

from referee.models import prepare
from referee.models.catalogue import catalogue
from referee.tuning.choice import background, trial
from tests.support.models import PUBLISHED_PARAKEET, convert_hollow, remote_file

*trial.TRIAL_PROCESS, company, speech, name = sys.argv[1:]
files = tuple(remote_file(*file) for file in PUBLISHED_PARAKEET.items())
catalogue().entries["parakeet"] = replace(catalogue().best, files=files, kept=100)
prepare.converter = lambda _: convert_hollow
prepare.engine_class = lambda _: None
background._lower_priority = lambda: None  # or the other tests would starve it
background.main(company, speech, name)
