import pytest

from referee.web.phones.phone_clock import MAX_CORRECTION_S, PhoneClock

AHEAD_S = 5000  # the phone's clock, against ours


def synchronised(*trips):
    """A clock that has seen pings take (down, up) seconds."""
    clock = PhoneClock()
    for sent, (down, up) in enumerate(trips):
        clock.observe(sent, sent + down + AHEAD_S, sent + down + up)
    return clock


@pytest.mark.parametrize("delay", [0.002, 0.05, 0.2, 0.3])
def test_a_press_is_dated_from_the_finger_whatever_the_delay(delay):
    assert synchronised((delay, delay)).age(100 + AHEAD_S, 100 + delay) == pytest.approx(delay)


def test_a_ping_that_queued_does_not_shift_the_clock():
    clock = synchronised((0.01, 0.3), (0.01, 0.01), (0.25, 0.01))
    assert clock.age(100 + AHEAD_S, 100.15) == pytest.approx(0.15)


def test_a_phone_on_a_quick_link_cannot_backdate():
    assert synchronised((0.005, 0.005)).age(99 + AHEAD_S, 100) == pytest.approx(0.06)


def test_a_phone_that_drags_out_its_pings_gains_no_more_than_the_bound():
    assert synchronised((3, 3)).age(90 + AHEAD_S, 100) == MAX_CORRECTION_S


def test_a_press_is_never_in_the_future():
    assert synchronised((0.01, 0.01)).age(200 + AHEAD_S, 100) == 0


def test_a_phone_that_answers_no_ping_is_not_corrected():
    assert PhoneClock().age(0, 100) == 0


def test_a_clock_that_jumped_is_followed():
    clock = synchronised((0.001, 0.001))
    for sent in range(10, 30):
        clock.observe(sent, sent + 0.1, sent + 0.2)
    assert clock.age(100, 100.1) == pytest.approx(0.1)
