"""Decks of cards: reading, checking and printing them."""
