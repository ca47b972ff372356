"""The players' own cards: the editor of decks, and keeping a card that was heard."""
