"""The set-up, the events and the state of a game, with no audio, clock or disk."""
