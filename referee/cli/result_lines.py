"""A player's results, in the terminal."""

from referee.core.text import Text
from referee.review.results.figures import FAULT_KINDS, Totals

NONE_YET = Text(
    "Il n'y a pas encore de résultat. Jouez à Ni oui ni non avec : referee play",
    "There are no results yet. Play the Yes/No game with: referee play",
)
NO_MATCH = Text(
    "Aucun résultat ne correspond. Pour les voir tous : referee games results",
    "No result matches. To see them all: referee games results",
)


def account(totals: Totals) -> Text:
    name, survived, cards, run = totals.name, totals.survived, totals.cards, totals.longest_run
    text = Text(
        f"{name} : {survived} carte(s) tenue(s) sur {cards} en {totals.games} partie(s), série de {run}",
        f"{name}: {survived} of {cards} card(s) survived in {totals.games} game(s), a run of {run}",
    )
    if totals.seconds_to_answer is not None:
        seconds = f"{totals.seconds_to_answer:.1f}"
        text += Text(f", répond en {seconds.replace('.', ',')} s", f", answers in {seconds} s")
    if totals.faults:
        kinds = [FAULT_KINDS[kind] + f" ×{count}" for kind, count in totals.faults.items()]
        text += Text("\n  fautes : ", "\n  faults: ") + Text(
            ", ".join(kind.fr for kind in kinds), ", ".join(kind.en for kind in kinds)
        )
    if totals.favourites:
        text += Text("\n  réponses favorites : ", "\n  favourite answers: ")
        text += ", ".join(f"{answer} ×{times}" for answer, times in totals.favourites)
    return text
