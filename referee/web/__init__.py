"""The server, the laptop's page and the phones' page."""

from referee.web.launch import Launch

__all__ = ["Launch", "serve"]


def serve(launch: Launch) -> None:
    """Serve the page until Ctrl-C, or until it asks to stop. Its address is printed on standard output."""
    # Imported late: the terminal takes a Launch too, and needs no server.
    from referee.web.run import serve_until_stopped

    serve_until_stopped(launch)
