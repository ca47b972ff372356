"""Labelled audio: where it is found, and what was heard in it."""
