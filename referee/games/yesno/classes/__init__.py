"""The lists of a class or a party: read from pasted text, and remembered under a name."""
