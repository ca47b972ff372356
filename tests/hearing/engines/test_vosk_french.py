"""The French fixtures on Vosk. They run wherever a French model is on disk (`referee models fetch vosk`)."""

from pathlib import Path

import pytest

from referee.languages.fr import FRENCH
from referee.models import sources
from referee.models.prepare import prepare
from referee.models.progress import silent
from referee.tuning.choice.trial_process import score_model

FIXTURES = Path(__file__).parents[3] / "fixtures" / "audio"


@pytest.fixture(scope="module")
def french_vosk():
    for source in sources.wanted("vosk", None):
        if source.path and (engine := prepare(source, silent).load()).knows("aujourd'hui"):
            return engine
    pytest.skip("needs a French Vosk model, such as vosk-model-small-fr-0.22")


@pytest.mark.slow
@pytest.mark.parametrize("folder", [FRENCH.trial, FIXTURES / "answers"], ids=["trial", "answers"])
def test_french_vosk_reaches_the_pass_mark(french_vosk, folder):
    result = score_model(french_vosk, folder, lambda done, total: None)
    print(f"{french_vosk.model} on {folder}/ (synthetic voices): {result.summary.en}")
    assert not {"oui", "non", "si"} & set(result.unknown_words)
    assert result.passed, result.summary.en
