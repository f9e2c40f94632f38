"""The gRPC server that one Unity process calls. Unlike ML-Agents' own, only this machine can reach it."""

import queue
from concurrent.futures import ThreadPoolExecutor

import grpc
from mlagents_envs.communicator_objects.unity_input_pb2 import UnityInputProto
from mlagents_envs.communicator_objects.unity_message_pb2 import UnityMessageProto

from marine_agents.errors import Fault
from marine_agents.files import MEBIBYTE

OK = 200
QUIT = 400
ANY_FREE_PORT = 0

_OPTIONS = (
    # With port sharing, two trainers would each get some of one editor's messages.
    ("grpc.so_reuseport", 0),
    # Far above the protocol's limit: gRPC drops a longer message unseen, and we want to report its size.
    ("grpc.max_receive_message_length", 1024 * MEBIBYTE),
)


class Connection:
    """Unity sends a message and waits. Each `receive` is therefore followed by one `reply`."""

    def __init__(self, port: int) -> None:
        self._received: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        self._replies: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        exchange = {"Exchange": grpc.unary_unary_rpc_method_handler(self._exchange)}
        service = grpc.method_handlers_generic_handler("communicator_objects.UnityToExternalProto", exchange)
        self._server = grpc.server(ThreadPoolExecutor(max_workers=1), handlers=[service], options=_OPTIONS)
        try:
            self.port: int = self._server.add_insecure_port(f"localhost:{port}")
        except RuntimeError:
            raise Fault(f"Cannot listen on port {port} of localhost.") from None
        self._server.start()

    def receive(self, timeout_s: float) -> bytes | None:
        try:
            return self._received.get(timeout=timeout_s)
        except queue.Empty:
            return None

    def reply(self, content: UnityInputProto) -> None:
        self._replies.put(UnityMessageProto(header={"status": OK}, unity_input=content).SerializeToString())

    def close(self) -> None:
        """Tells Unity to quit. It also quits when its next call finds nobody."""
        self._replies.put(_QUIT_MESSAGE)
        self._server.stop(grace=1).wait()

    def _exchange(self, message: bytes, _: grpc.ServicerContext) -> bytes:
        self._received.put(message)
        reply = self._replies.get()
        if reply is _QUIT_MESSAGE:
            self._replies.put(reply)  # Any later call gets the same answer, so that no thread waits for ever.
        return reply


_QUIT_MESSAGE: bytes = UnityMessageProto(header={"status": QUIT}).SerializeToString()
