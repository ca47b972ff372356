"""French text: word lists, normalising and comparing."""
