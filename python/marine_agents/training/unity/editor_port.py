"""The one port that the Unity editor calls."""

import socket

EDITOR_PORT = 5004


def editor_port_trouble() -> str | None:
    """Binds and does not connect, since a waiting trainer would take a caller for the editor."""
    try:
        socket.create_server(("localhost", EDITOR_PORT)).close()
    except OSError:
        return (
            f"Port {EDITOR_PORT}, which the Unity editor calls, is in use. Stop the other trainer, or train with --env."
        )
    return None
