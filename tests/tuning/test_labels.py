import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from referee.core.clock import RATE
from referee.core.errors import InputError
from referee.tuning.labelled.labels import LIMIT_BYTES, MAX_LABELS, format_labels, parse_labels, read_labels
from referee.tuning.labelled.takes import FAULTS, NO_FAULT, SOUNDS, UNSURE, Label

KINDS = (*FAULTS, *SOUNDS, NO_FAULT, UNSURE)
WANTED = (Label("oui", 24_000, 32_000), Label("non", 52_000, 52_000))


@pytest.mark.parametrize(
    "text",
    [
        "1.500000\t2.000000\toui\n3.250000\t3.250000\tnon\n",
        "1,5\t2\tOui.\n\\\t100,0\t4000,0\n3,25\t3,25\t« NON »",
        "Mes étiquettes\n\ndébut;fin;étiquette\n1,5;2;ouais;;\n;;\n3,25;3,25;non (Luc)\n",
        '"1,5","2","oui"\n"3,25","3,25","non"',
        "1.5, 2, oui\n3.25,3.25,non",
        "3,25  3,25  non\n# une note\n1.5 2e0 oui\n1.5 2 oui",
    ],
)
def test_every_way_of_saving_reads_alike(text):
    assert parse_labels(text, "a.txt") == WANTED


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_any_usual_encoding(tmp_path, encoding):
    (tmp_path / "a.txt").write_bytes("1\t2\tRépétition\r\n".encode(encoding))
    assert read_labels(tmp_path / "a.txt") == (Label("repeat", RATE, 2 * RATE),)


@pytest.mark.parametrize(
    ("time", "seconds"), [("1 234,5", 1234.5), ("1,234.5", 1234.5), ("1.234,5", 1234.5), ("1,250", 1.25)]
)
def test_thousands_as_a_spreadsheet_writes_them(time, seconds):
    assert parse_labels(f"{time}\t{time}\toui", "")[0].start == seconds * RATE


def test_the_labels_of_an_exported_game():
    text = "1\t1\toverturned: oui\n2\t2\tdoubtful: non\n3\t3\ttimeout\n4\t4\tmissed\n5\t5\t?"
    assert [label.kind for label in parse_labels(text, "")] == [NO_FAULT, UNSURE, UNSURE, "missed", UNSURE]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("3\t4\touui", "Did you mean “oui”. Allowed: oui, non, si"),
        ("3\t4\t", "then the label"),
        ("4\t3\toui", "before the start"),
        ("-1\t3\toui", "in seconds"),
        ("nan\tinf\toui", "in seconds"),
        ("#REF!\t4\toui", "in seconds"),
        ("0:03\t0:04\toui", "in seconds"),
        ("3,5,4,5,oui", "tabs"),
        ("3\t1e99\toui", "24 hours"),
        ("3\t4\t" + "x" * 2000, "too long"),
    ],
    ids=lambda value: value[:12],
)
def test_a_bad_line_is_named_even_as_the_first(line, message):
    for text, number in ((f"1\t2\toui\n{line}", 2), (f"{line}\n1\t2\toui", 1)):
        with pytest.raises(InputError, match=f"a.txt, line {number} .*{message}"):
            parse_labels(text, "a.txt")


def test_a_text_that_is_not_labels_is_not_taken_for_a_recording_with_no_fault():
    with pytest.raises(InputError, match="line 1"):
        parse_labels("Tu aimes le chocolat ?\nVraiment ?", "a.txt")
    assert parse_labels("\n", "a.txt") == ()


def test_the_limits(tmp_path):
    with pytest.raises(InputError, match=f"more than {MAX_LABELS} labels"):
        parse_labels("1\t2\toui\n" * (MAX_LABELS + 1), "a.txt")
    (tmp_path / "a.txt").write_bytes(b"\n" * (LIMIT_BYTES + 1))
    with pytest.raises(InputError, match="too large"):
        read_labels(tmp_path / "a.txt")


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(st.sampled_from([*'\t\t;,.|"\\ \n\r\0-e٣', "1", "25", "oui", "?", "\t3\t"]) | st.text(max_size=3)))
def test_any_text_is_refused_or_gives_sound_labels(parts):
    try:
        labels = parse_labels("".join(parts), "a.txt")
    except InputError:
        return
    assert all(0 <= label.start <= label.end and label.kind in KINDS for label in labels)


@settings(derandomize=True, max_examples=50, deadline=None)
@given(st.sets(st.tuples(st.sampled_from(KINDS), st.integers(0, 10**9), st.integers(0, 10**5))))
def test_what_is_written_is_read_back_to_the_sample(drawn):
    labels = {Label(kind, start, start + length) for kind, start, length in drawn}
    for speech, others in (("fr", ("yes", "no")), ("en", ("oui", "non", "si"))):
        own = {label for label in labels if label.kind not in others}
        assert set(parse_labels(format_labels(own), "", speech)) == own
