"""Ni oui ni non: decks, the judge and the board."""
