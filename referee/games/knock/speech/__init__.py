"""Finding the announcements in what was heard."""
