"""Judging what was said."""
