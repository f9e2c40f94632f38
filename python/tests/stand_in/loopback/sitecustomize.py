"""On PYTHONPATH, keeps the server of an otherwise unmodified `mlagents-learn` off every interface but loopback."""

try:
    from grpc._server import _Server

    _add_port = _Server.add_insecure_port
except Exception as error:
    # Python would only warn, and go on unconfined.
    raise SystemExit(f"Cannot confine gRPC to loopback: {error}") from error

_Server.add_insecure_port = lambda server, address: _add_port(server, f"localhost:{address.rpartition(':')[2]}")
