"""Is this onset a knock? A struck table is loud at once, has no pitch and no clear tone, and only fades."""

from referee.hearing.sounds.blow import Blow, measure_blow
from referee.hearing.sounds.click import Click, measure_click
from referee.hearing.sounds.measures import Signal, grade


def knock_confidence(excerpt: Signal, background: float) -> float:
    """The weakest of the marks of a knock: one that is missing rules it out. `background` is in dBFS."""
    blow, click = measure_blow(excerpt, background), measure_click(excerpt, background)
    return max(_on_wood(blow) if blow else 0.0, _on_stone(click) if click else 0.0)


def _on_stone(click: Click) -> float:
    """Neither side gives way, so the contact lasts a fraction of a millisecond: brighter than a clap or a card."""
    return min(
        grade(click.attack, 30, 42),
        grade(click.brightness, 4, 11),
        grade(click.level, -50, -38),
        grade(click.over_background, 22, 32),
        grade(click.over_past, -10, 0),
        grade(click.over_rest, -2, 6),
        grade(click.clink, 17, 11),
    )


def _on_wood(blow: Blow) -> float:
    return min(_sudden(blow), _forceful(blow), _wooden(blow), _left_to_fade(blow), max(_dry(blow), _echoing(blow)))


def _forceful(blow: Blow) -> float:
    return min(grade(blow.over_background, 11, 18), grade(blow.clink, 19, 13))


def _sudden(blow: Blow) -> float:
    """The less plain the sound, the steeper it must be."""
    bump = grade(blow.bass, -1, 6)  # handling a microphone or a keyboard is mostly bass
    # A fingertip on a key or a trackpad is soft, so its thud has no treble. A knuckle is bone.
    thud = grade(blow.treble, -29, -34) * grade(blow.bass, -12, -4)
    quiet_room = grade(blow.over_quiet, 26, 50)  # a knock covers most of the way up from the noise at once
    mid_speech = grade(_over_words(blow), 12, 0)  # a consonant follows other sound
    handicap = max(16 * bump, 9 * thud, 11 * quiet_room) + 9 * mid_speech
    return min(grade(blow.attack - handicap, 11, 19), grade(blow.level, -60, -46))


def _wooden(blow: Blow) -> float:
    """Not a clap, a card, a click or a puff of breath. Wood may be nearly as bright as a clap, but then it rings on."""
    ringing = min(grade(blow.over_next, 13, 9), grade(blow.ring, -14, -9), grade(blow.decay, 3, 8))
    heavy = grade(blow.bass, 5, 11)  # a table booms under the click of the knuckles, and hands cannot
    # In applause some clap is bound to be dull, so a clap just before raises the bar.
    applause = _after_a_clap(blow) * grade(blow.over_past, 26, 18) * (1 - heavy)
    # The hard, light tap that makes wood bright moves little air, unlike a cough.
    light = grade(blow.bass, -10, -22)
    allowance = (4 + 7 * light + 3 * heavy) * ringing * (1 - applause) - 4 * applause
    return min(grade(blow.treble - allowance, -18, -26), grade(blow.ring, -19, -11), grade(blow.bass, 24, 14))


def _left_to_fade(blow: Blow) -> float:
    """Not part of a word: it is not dwarfed by what surrounds it, nor held and then cut off."""
    return min(
        grade(_over_words(blow), -10, 0),
        grade(blow.over_rest, -10, -2),
        grade(blow.collapse, 14, 6),
        # A recording that opens with a click rises out of nothing, and falls only as far as its own hiss.
        max(grade(blow.attack - blow.fade, 40, 28), grade(blow.fade, 12, 18)),
    )


def _dry(blow: Blow) -> float:
    """Heard directly, a knock is loudest at its very start. A few modes may pass for a pitch, if they die quickly."""
    return min(
        grade(blow.sharpness, -1, 4),
        grade(blow.over_next, 0, 6),
        grade(blow.over_rest, -7, 1),
        grade(blow.decay, 4, 10),
        max(grade(blow.pitch, 0.34, 0.22), min(_steeper_than_speech(blow), grade(blow.decay, 10, 18))),
    )


def _echoing(blow: Blow) -> float:
    """An echo hides that shape, so the sound must then stand alone or be very steep, and be plainly no voice."""
    return min(
        max(grade(_over_words(blow), 4, 18), _steeper_than_speech(blow)),
        grade(blow.over_next, -7, -3),
        grade(blow.fade, 1, 5),
        grade(blow.collapse, 10, 6),  # an echo fades evenly, where a voice stops
        grade(blow.pitch, 0.22, 0.14),
        max(grade(blow.bass, -5, -13), grade(blow.sharpness, 1.5, 5)),
    )


def _over_words(blow: Blow) -> float:
    """The peak against what came before. Words count for less when the blow cannot be their last consonant."""
    room_fell_quiet = grade(blow.over_quiet - blow.over_recent, 14, 8)
    after_a_pause = room_fell_quiet * min(blow.over_recent - blow.over_past, 14)
    too_brief = 18 * grade(blow.attack + blow.decay, 42, 54)  # a mouth may start or stop as fast, but not both
    return blow.over_past + max(after_a_pause, too_brief) * (1 - _after_a_clap(blow))


def _after_a_clap(blow: Blow) -> float:
    """A short syllable stands out as a clap does, but it is dull."""
    return grade(blow.past_snap, 3, 7) * grade(blow.past_treble, -28, -20)


def _steeper_than_speech(blow: Blow) -> float:
    return grade(blow.attack, 30, 42)
