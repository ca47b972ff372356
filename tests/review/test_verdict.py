from referee.cli.calls import describe_verdict
from referee.core.events import Call, Sound, Spoken, Word
from referee.games.yesno.judge.findings import Asking, Misreading
from referee.review.verdict import Verdict, fill_verdict

FINDINGS = [
    Sound("bell", 1600, 8000, 0.9),
    Asking(0, "Tu aimes les frites ?", 9000),
    Spoken("answerer", (Word("si", 32000, 36000, 0.4),)),
    Call("si", 32000, 36000, 40000, 0.4, "si", doubtful=True),
    Call("timeout", 959_900, 1_024_000, 1_025_600, 1.0, ""),
    Misreading("dropped", 1, "vraiment", 48000),
]


def filled():
    verdict = Verdict("a.wav", 70.0, "whisper", "base")
    fill_verdict(verdict, FINDINGS)
    return verdict


def test_a_doubt_is_never_a_call():
    verdict = filled()
    assert [(call.fault, call.end, call.decided) for call in verdict.calls] == [("timeout", 64, 64.1)]
    assert [(doubt.fault, doubt.start) for doubt in verdict.doubts] == [("si", 2)]
    assert [(word.text, word.end, word.voice) for word in verdict.words] == [("si", 2.25, "answerer")]


def test_the_account_is_in_order_of_time():
    assert [line.fr for line in describe_verdict(filled())] == [
        "a.wav (70.0 s) : 1 faute",
        "  0:00.1  sonnette",
        "  0:02.0  SI ? (dans le doute, pas de sonnette)  « si »  40 %",
        "  0:03.0  mots oubliés (question 2)  « vraiment »",
        "  1:00.0  TROP LENT  100 %",
    ]
