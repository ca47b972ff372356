"""A dispute as one HTML file, audio included. It has no script, so it plays in a phone's preview of an attachment."""

from base64 import b64encode
from html import escape

from referee.core.clock import Samples
from referee.core.text import Language, Text
from referee.review.clips import peaks, slow_down, wav_bytes
from referee.review.dispute import Dispute, Said, status_of, what_of
from referee.review.exports import lines_of
from referee.review.review import Review

_BARS = 200
_POLICY = "default-src 'none'; media-src data:; style-src 'unsafe-inline'"
_STYLE = """
:root { color-scheme: light dark }
body { font: 1.1rem/1.5 system-ui, sans-serif; max-width: 40rem; margin: 2rem auto; padding: 0 1rem;
       overflow-wrap: anywhere }
h1::first-letter { text-transform: uppercase }
svg { width: 100%; height: 8rem } path { stroke: currentColor; stroke-width: .6 } rect { fill: #e5484d; opacity: .35 }
audio { width: 100% } figure { margin: 1rem 0 } mark { padding: 0 .2em; border-radius: .2em }
dl { display: grid; grid-template-columns: fit-content(40%) 1fr; gap: .3rem 1rem }
dt { font-weight: 600 } dd { margin: 0 }
"""


def dispute_page(review: Review, dispute: Dispute, language: Language) -> str:
    moment, call = dispute.moment, dispute.moment.call
    opinion, result = review.opinions.get(moment.id), review.stored.result
    title = escape(f"{status_of(moment).said_in(language)} · {what_of(moment).said_in(language)}".removesuffix(" · "))
    facts = {
        Text("Qui", "Who"): moment.who,
        Text("Question", "Question"): moment.question,
        Text("Entendu", "Heard"): call.heard,
        Text("Règle", "Rule"): moment.rule.said_in(language),
        Text("Confiance", "Confidence"): "" if moment.status == "added" else f"{call.confidence:.0%}",
        Text("Second avis", "Second opinion"): opinion.text.said_in(language) if opinion else "",
        Text("Résultat", "Result"): result.text.said_in(language) if result else "",
    }
    rows = [f"<dt>{name.said_in(language)}</dt><dd>{escape(fact)}</dd>" for name, fact in facts.items() if fact]
    transcript = [
        f"<dt>{escape(line[0].speaker.said_in(language))}</dt>"
        f"<dd>{' '.join(_word(dispute, said) for said in line)}</dd>"
        for line in lines_of(dispute.words)
    ]
    return f"""<!doctype html>
<html lang="{language}">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="{_POLICY}">
<title>{title}</title>
<style>{_STYLE}</style>
<h1>{title}</h1>
<p>{escape(review.heading.said_in(language))}</p>
{_waveform(dispute, Text("Le son, avec le passage contesté", "The sound, with the disputed part").said_in(language))}
{_player(dispute.samples, Text("Vitesse normale", "Normal speed").said_in(language))}
{_player(slow_down(dispute.samples), Text("Au ralenti", "Slowed down").said_in(language))}
<dl>{"".join(rows)}</dl>
<hr>
<dl>{"".join(transcript)}</dl>
</html>
"""


def _word(dispute: Dispute, said: Said) -> str:
    call, word = dispute.moment.call, said.word
    return f"<mark>{escape(word.text)}</mark>" if word.end > call.start and word.start < call.end else escape(word.text)


def _waveform(dispute: Dispute, label: str) -> str:
    levels = peaks([(dispute.start, dispute.samples)], dispute.start, dispute.end, _BARS)
    heights = [max(0.4, 48 * level / (max(levels) or 1)) for level in levels]
    bars = "".join(f"M{x}.5 {50 - height:.1f}v{2 * height:.1f}" for x, height in enumerate(heights))
    call = dispute.moment.call
    left, right = ((position - dispute.start) * _BARS / len(dispute.samples) for position in (call.start, call.end))
    return (
        f'<svg viewBox="0 0 {_BARS} 100" preserveAspectRatio="none" role="img" aria-label="{label}">'
        f'<rect x="{left:.1f}" width="{max(1, right - left):.1f}" height="100"/><path d="{bars}"/></svg>'
    )


def _player(samples: Samples, caption: str) -> str:
    source = f"data:audio/wav;base64,{b64encode(wav_bytes(samples)).decode()}"
    return f'<figure><figcaption>{caption}</figcaption><audio controls src="{source}"></audio></figure>'
