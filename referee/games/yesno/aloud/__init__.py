"""The referee as a reader: what it says, when, and how it follows the answers."""
