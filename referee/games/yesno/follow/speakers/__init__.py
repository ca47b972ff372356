"""Tells the players apart by their voices."""
