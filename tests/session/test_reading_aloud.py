"""A lone player, through real PortAudio and a room that sends the referee's voice back as loud as theirs."""

import json

import pytest

from bench.aloud.partner import playing
from bench.corpus import Corpus, NotMeasurableError
from referee.core.clock import to_samples

QUESTIONS = ["Tu as dit oui ?", "Tu réponds non, quand on t'invite ?", "Tu aimes les épinards bouillis ?"]


def test_a_run_is_played_to_its_end_with_no_key_and_can_be_judged_again(
    corpus, engine_spec, run_referee, home, tmp_path
):
    deck, recordings = tmp_path / "deck.txt", Corpus()
    deck.write_text("\n".join(QUESTIONS), encoding="utf-8")
    harmless = (clip for clip in recordings.clips("crowd") if clip.text in ("bonjour", "au revoir"))
    fault = next(clip for clip in recordings.clips("crowd") if clip.faults == {"non"})
    try:
        with playing(recordings, tmp_path, home, None) as partner:
            partner.start(decks=[str(deck)], rules={"pace": "calm", "faults_off": ["repeat"]})
            while question := partner.next_question():
                is_last = question.text == QUESTIONS[-1]
                partner.answer((fault if is_last else next(harmless)).audio(), question.end + to_samples(0.3))
            assert (partner.view["run"], partner.view["ruling"]["word"]) == (2, "NON")
            partner.wait(lambda: partner.status["rings"] and not partner.status["speaking"])
            assert partner.notices == set()
    except NotMeasurableError as error:
        pytest.skip(str(error))
    game = json.loads(run_referee("replay", "--json", "--rejudge").stdout)
    said = " ".join(word["text"] for word in game["words"] if word["voice"] == "referee")
    assert "tu as dit oui" in said and said.endswith("tu as dit non tu as tenu 2 questions")
    assert ([call["fault"] for call in game["calls"]], game["changes"], game["scores"]) == (["non"], [], [2])
