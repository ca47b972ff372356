"""The referee speaking during a game, and listening through its own voice."""
