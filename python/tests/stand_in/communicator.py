"""Follows RpcCommunicator.cs of com.unity.ml-agents, call for call."""

import grpc
from mlagents_envs.communicator_objects.unity_input_pb2 import UnityInputProto
from mlagents_envs.communicator_objects.unity_message_pb2 import UnityMessageProto
from mlagents_envs.communicator_objects.unity_output_pb2 import UnityOutputProto
from mlagents_envs.communicator_objects.unity_to_external_pb2_grpc import UnityToExternalProtoStub

_OPTIONS = (("grpc.enable_http_proxy", 0), ("grpc.max_reconnect_backoff_ms", 500))
_CAPABILITIES = (
    "baseRLCapabilities",
    "concatenatedPngObservations",
    "compressedChannelMapping",
    "hybridActions",
    "variableLengthObservation",
    "multiAgentGroups",
)


class Quit(Exception):
    """The trainer said so, or has gone."""


class Communicator:
    def __init__(self, port: int, patient: bool) -> None:
        """A patient one stands for a person who presses Play once the trainer listens."""
        channel = grpc.insecure_channel(f"localhost:{port}", options=_OPTIONS)
        if patient:
            grpc.channel_ready_future(channel).result(timeout=300)
        self._client = UnityToExternalProtoStub(channel)

    def initialize(self, version: str) -> tuple[UnityInputProto, UnityInputProto]:
        """Returns the trainer's greeting and its first command."""
        academy = {
            "name": "AcademySingleton",
            "communication_version": version,
            "package_version": "stand-in",
            "capabilities": dict.fromkeys(_CAPABILITIES, True),
        }
        return self.exchange(UnityOutputProto(rl_initialization_output=academy)), self.exchange(None)

    def exchange(self, output: UnityOutputProto | None, status: int = 200) -> UnityInputProto:
        try:
            reply = self._client.Exchange(UnityMessageProto(header={"status": status}, unity_output=output))
        except grpc.RpcError as error:
            raise Quit(f"GRPC Exception: {error.code().name}. Disconnecting from trainer.") from None
        if reply.header.status != 200:
            raise Quit("The trainer asked the player to quit.")
        return reply.unity_input

    def dispose(self) -> None:
        """What the editor does when Play is stopped."""
        self.exchange(None, status=400)
