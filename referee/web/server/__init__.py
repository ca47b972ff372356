"""HTTP and sockets, with no knowledge of a game: ports, guards, files and messages."""
