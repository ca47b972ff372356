"""KNOCK: its cards, its rules, the calls that players speak, and the score."""
