"""The referee as a reader: its voice, and how well it listens through it."""
