"""Decks as people have them: text, rows with separators, spreadsheets and Word documents."""
