"""What the referee makes of the words at a real table."""

from dataclasses import replace

import pytest

from referee.core.events import Rival, Speech
from referee.games.knock.names import card_name
from referee.games.knock.rules.cards import PACK, Card
from referee.games.knock.speech.phrases import phrases_for
from referee.games.knock.speech.spoken import read_speech
from referee.games.knock.written import read_card
from referee.languages.fr import FRENCH
from tests.support.scripted.knock_game import ANA, LUC, NAMES, ZOE, KnockGame, spoken


def heard(words):
    return read_speech(
        spoken(words) if isinstance(words, str) else words,
        phrases_for(FRENCH.card_words, tuple(NAMES[:3]), counting=False),
    )


def test_every_card_is_known_by_its_name_alone():
    for card in PACK:
        assert [(each.cards, each.sure) for each in heard(card_name(card).fr)] == [((card,), True)]


@pytest.mark.parametrize(
    ("words", "card"),
    [
        ("7 de pic", "7♠"),
        ("cette de pique", "7♠"),
        ("alors je joue le dix de carreaux", "10♦"),
        ("euh valais de coeur", "V♥"),
        ("dame2trèfle", "D♣"),
        ("huit de keur et toc", "8♥"),
        ("roi de coeur à toi luc", "R♥"),
    ],
)
def test_spelling_and_fillers_do_not_matter(words, card):
    (found,) = heard(words)
    assert found.cards[0] == read_card(card, FRENCH.card_words)


@pytest.mark.parametrize(("words", "card"), [("sept de corps", "7♥"), ("sang de pique", "5♠"), ("roi du trèfle", "R♣")])
def test_a_vowel_that_tells_no_card_from_another_is_no_reason_to_ask(words, card):
    assert [(each.cards, each.sure) for each in heard(words)] == [((read_card(card, FRENCH.card_words),), True)]


@pytest.mark.parametrize("apostrophe", ["'", "’", "' "])
@pytest.mark.parametrize(
    ("words", "meant"),
    [
        ("L'as de pique", "as de pique"),
        ("je joue l'as de cœur", "as de cœur"),
        ("c'est l'as d'carreau", "as de carreau"),
        ("j'pose l'sept de trèfle", "sept de trèfle"),
        ("j'pioche", "je pioche"),
        ("j'demande pique", "je demande pique"),
    ],
)
def test_a_call_is_as_sure_with_an_elision_however_that_is_cut(words, meant, apostrophe):
    (found,), (plain,) = heard(words.replace("'", apostrophe)), heard(meant)
    assert (found.sure, found.kind, found.cards, found.suit) == (True, plain.kind, plain.cards, plain.suit)


@pytest.mark.parametrize(
    "talk",
    [
        "il reste du gâteau dans la cuisine",
        "t'as un sept de pique",
        "t'as l'as de pique",
        "t' as l' as de pique",
        "j' ai l'as de pique",
        "j'passe te voir demain",
        "j'ai pas de coeur",
        "si j'avais eu le roi de pique",
        "qui a joué la dame de pique",
        "tu pioches",
        "un peu de coeur",
        "trop de carreau",
        "j'ai que des trèfles",
        "passe moi le sel",
        "ça pique",
        "c'est de bon coeur",
        "il en reste deux",
        "trois",
        "je pense",
        "de la brioche",
        "je passe te voir demain",
        "oui",
    ],
)
def test_table_talk_changes_nothing(talk):
    game = KnockGame(top="7♠")
    before = game.state
    game.say(talk)
    assert game.state is before


def test_a_faint_or_crammed_echo_of_the_hints_is_dropped():
    assert heard(spoken("as de pique", confidence=0.1)) == []
    assert heard([replace(word, start=word.start // 20, end=word.end // 20) for word in spoken("as de pique")]) == []


def test_a_rival_rank_is_offered_and_never_guessed():
    first, *rest = spoken("six de pique")
    (found,) = heard([replace(first, confidence=0.5, rivals=(Rival("six", 0.5), Rival("10", 0.4))), *rest])
    assert (found.sure, found.cards) == (False, (Card("6", "spades"), Card("10", "spades")))


def test_a_rival_rank_is_weighed_against_the_score_of_the_written_one():
    first, *rest = spoken("deux de pique")
    (found,) = heard([replace(first, confidence=0.8, rivals=(Rival("deux", 0.5), Rival("dix", 0.2))), *rest])
    assert (found.sure, found.cards) == (False, (Card("2", "spades"), Card("10", "spades")))


@pytest.mark.parametrize(("rivals", "sure"), [({"sept": 0.3}, True), ({}, False), ({"sept": 0.3, "six": 0.3}, False)])
def test_a_misspelt_rank_is_entered_when_the_engine_scored_it_alone(rivals, sure):
    first, *rest = spoken("seine de cœur")
    (found,) = heard([replace(first, confidence=0.4, rivals=tuple(Rival(*rival) for rival in rivals.items())), *rest])
    assert found.sure == sure
    assert not rivals or found.cards[0] == Card("7", "hearts")


def test_a_faint_carreau_may_be_a_coeur():
    (found,) = heard(spoken("huit de carreau", confidence=0.5))
    assert (found.sure, found.cards) == (False, (Card("8", "diamonds"), Card("8", "hearts")))


def test_a_name_is_heard_across_a_hesitation_and_across_windows():
    game = KnockGame(top="7♠")
    game.say("trois", "de pique", after=0.8)
    words = spoken("quatre de pique", game.now + 50_000)
    game.hear(Speech(words[0].start, words[1].end, words[2].end, words[:2], paused=False))
    game.hear(Speech(words[2].start, words[2].end, words[2].end, words[2:]))
    assert game.log[1:] == ["Ana joue le trois de pique", "Luc joue le quatre de pique"]


def test_a_whole_name_is_not_joined_to_a_stray_rank_before_it():
    game = KnockGame(top="7♠")
    (stray,) = spoken("quatre", game.now + 50_000)
    name = spoken("as de pique", stray.end + 12_000)
    game.hear(Speech(stray.start, stray.end, stray.end, (replace(stray, rivals=(Rival("quatre", 0.5),)),)))
    game.hear(Speech(name[0].start, name[-1].end, name[-1].end, name))
    assert game.log[1:] == ["Ana joue l'as de pique"]


@pytest.mark.parametrize(("answer", "turn"), [("oui", LUC), ("trois de pique", LUC), ("non", ANA)])
def test_an_unsure_card_is_asked_about_and_a_word_answers(answer, turn):
    game = KnockGame(top="7♠")
    game.say("trois de pique", confidence=0.2)
    assert (game.view["ask"]["text"], game.position.turn) == ("Était-ce le trois de pique ?", ANA)
    game.say(answer)
    assert (game.view["ask"], game.position.turn) == (None, turn)


@pytest.mark.parametrize("confidence", [0.2, 0.6])
def test_an_unsure_illegal_card_is_shown_and_not_rung(confidence):
    game = KnockGame(top="7♠")
    game.say("trois de coeur", confidence=confidence)
    assert (game.rings, game.moments) == (0, [("illegal", "Ana", "doubtful")])


def test_what_is_said_during_a_question_waits_for_its_answer():
    game = KnockGame(top="7♠")
    game.say("je pioche", "trois de pique", "trois de coeur", "neuf de coeur")
    assert (game.view["waiting"], game.rings) == (3, 0)
    game.say("c'est luc")
    assert game.log[2:] == ["Luc joue le trois de pique", "Zoé joue le trois de cœur", "Ana joue le neuf de cœur"]


def test_a_jack_with_no_suit_holds_the_play_until_one_is_named():
    game = KnockGame(top="7♠")
    game.say("valet de pique", "trois de coeur")
    assert game.view["ask"]["text"] == "Quelle couleur demande Ana ?"
    game.act("decide", choice="hearts")
    assert game.log[2:] == ["Ana demande cœur", "Luc joue le trois de cœur"]


def test_the_top_card_said_again_may_be_an_echo():
    game = KnockGame(top="7♠")
    game.say("sept de pique")
    assert game.view["ask"]["text"] == "Encore le sept de pique ?"
    game.act("decide", choice="0")
    assert game.sizes == [6, 7, 7]


@pytest.mark.parametrize(("choice", "sizes", "turn"), [("0", [8, 7, 7], LUC), ("none", [7, 7, 7], ANA)])
def test_passing_with_no_draw_asks_whether_there_was_one(choice, sizes, turn):
    game = KnockGame(top="7♠")
    game.say("je passe")
    game.act("decide", choice=choice)
    assert (game.sizes, game.position.turn, game.view["ask"]) == (sizes, turn, None)


def test_hands_are_counted_by_voice_in_any_order():
    game = KnockGame(top="7♠", sizes=[1, 4, 2])
    game.say("trois de pique", "bravo tu as gagné", "zoé", "j'ai deux rois")
    assert (game.state.round.score(ZOE), game.view["counter"]) == (40, LUC)
    game.say("un roi un huit", "dame de coeur et as")
    assert (game.state.totals, game.state.phase) == ((0, 51, 40), "between")


def test_the_sheet_alone_listens_only_during_the_count():
    game = KnockGame(2, mode="sheet")
    game.say("sept de pique")
    assert game.state.board.rounds == ()
    game.act("out", seat=LUC)
    game.say("valet", "neuf", "c'est tout")
    assert game.state.totals == (29, 0)
