"""The server, and the state behind every page."""
