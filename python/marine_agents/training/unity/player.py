"""ML-Agents' protocol with one Unity process, the editor or a built player.

Sending and receiving are separate calls, so that several players step at once without a process for each.
"""

from collections import defaultdict
from pathlib import Path

import attr
import mlagents_envs
from mlagents.trainers.action_info import ActionInfo
from mlagents.trainers.env_manager import AllStepResult
from mlagents.trainers.settings import RunOptions
from mlagents_envs.base_env import BehaviorSpec
from mlagents_envs.communicator_objects.command_pb2 import RESET, STEP
from mlagents_envs.communicator_objects.unity_input_pb2 import UnityInputProto
from mlagents_envs.communicator_objects.unity_message_pb2 import UnityMessageProto
from mlagents_envs.communicator_objects.unity_output_pb2 import UnityOutputProto
from mlagents_envs.environment import UnityEnvironment
from mlagents_envs.exception import UnityCommunicatorStoppedException, UnityObservationException
from mlagents_envs.rpc_utils import behavior_spec_from_proto, steps_from_proto
from mlagents_envs.side_channel.engine_configuration_channel import EngineConfig, EngineConfigurationChannel
from mlagents_envs.side_channel.environment_parameters_channel import EnvironmentParametersChannel
from mlagents_envs.side_channel.side_channel_manager import SideChannelManager
from mlagents_envs.side_channel.stats_side_channel import StatsSideChannel

from marine_agents.errors import Fault
from marine_agents.files import MEBIBYTE
from marine_agents.training.unity.connection import ANY_FREE_PORT, OK, Connection
from marine_agents.training.unity.editor_port import EDITOR_PORT
from marine_agents.training.unity.frames import FrameWatch
from marine_agents.training.unity.process import PlayerProcess, find_player

MAX_MESSAGE_MIB = 4
_POLL_S = 0.1


class Player:
    def __init__(self, options: RunOptions, index: int) -> None:
        self.specs: dict[str, BehaviorSpec] = {}
        self.parameters = EnvironmentParametersChannel()
        self.statistics = StatsSideChannel()
        engine = EngineConfigurationChannel()
        engine_settings = attr.asdict(options.engine_settings)
        engine.set_configuration_parameters(**{name: engine_settings[name] for name in EngineConfig._fields})
        self._channels = SideChannelManager([self.parameters, self.statistics, engine])
        self._watches: dict[tuple[str, int], FrameWatch] = defaultdict(FrameWatch)
        self._settings = options.env_settings
        self._process: PlayerProcess | None = None
        if self._settings.env_path is None:
            self._name = "The Unity editor"
            self._connection = Connection(EDITOR_PORT)
            return
        self._name = f"Player {index}"
        self._connection = Connection(ANY_FREE_PORT)
        try:
            self._process = _launch(options, index, self._connection.port)
        except BaseException:
            self._connection.close()
            raise

    def greet(self, seed: int) -> None:
        """Unity sends its versions, gets ours, and sends an empty message, which the first reset answers."""
        advice = "Is it built from an ML-Agents scene?" if self._process else "Run the command, then press Play."
        theirs = self._receive("did not connect", advice).rl_initialization_output.communication_version
        ours = UnityEnvironment.API_VERSION
        if theirs.split(".")[0] != ours.split(".")[0]:
            raise self._fault(
                f"speaks ML-Agents' protocol {theirs}, and the trainer {ours}. Use this project's package."
            )
        greeting = {
            "seed": seed,
            "communication_version": ours,
            "package_version": mlagents_envs.__version__,
            "capabilities": UnityEnvironment._get_capabilities_proto(),
            "num_areas": self._settings.num_areas,
        }
        self._connection.reply(UnityInputProto(rl_initialization_input=greeting))
        self._receive("did not finish connecting", advice)

    def send_reset(self) -> None:
        self._send(UnityInputProto(rl_input={"command": RESET}))

    def send_actions(self, decisions: dict[str, ActionInfo]) -> None:
        message = UnityInputProto(rl_input={"command": STEP})
        for behavior, decision in decisions.items():
            if len(decision.agent_ids) == 0:
                continue
            actions, sent = decision.env_action, message.rl_input.agent_actions[behavior].value
            for continuous, discrete in zip(actions.continuous.tolist(), actions.discrete.tolist(), strict=True):
                sent.add(continuous_actions=continuous, discrete_actions=discrete)
        self._send(message)

    def receive_steps(self) -> AllStepResult:
        output = self._receive(
            "sent nothing", "It hangs or is paused, or no agent asks for decisions (Behavior Type must be Default)."
        )
        agents = output.rl_output.agentInfos
        for brain in output.rl_initialization_output.brain_parameters:
            self.specs[brain.brain_name] = behavior_spec_from_proto(brain, agents[brain.brain_name].value[0])
        self._channels.process_side_channel_message(output.rl_output.side_channel)
        try:
            steps = {name: steps_from_proto(agents[name].value, spec) for name, spec in self.specs.items()}
        except (UnityObservationException, RuntimeError, ValueError, OSError) as error:
            raise self._fault(f"sent a step that cannot be used: {error}") from None
        self._check_frames(steps)
        return steps

    def disconnect(self) -> None:
        self._connection.close()

    def wait_until_gone(self) -> None:
        if self._process:
            self._process.close()

    def _send(self, message: UnityInputProto) -> None:
        message.rl_input.side_channel = bytes(self._channels.generate_side_channel_messages())
        self._connection.reply(message)

    def _receive(self, silence: str, advice: str) -> UnityOutputProto:
        # Counted in polls, so that a suspended job or a sleeping laptop does not use up the wait.
        for _ in range(max(1, round(self._settings.timeout_wait / _POLL_S))):
            if (content := self._connection.receive(_POLL_S)) is not None:
                return self._open(content)
            if self._process and (ending := self._process.ending()):
                raise self._fault(f"{ending}.")
        raise self._fault(f"{silence} in {self._settings.timeout_wait} s (env_settings.timeout_wait). {advice}")

    def _open(self, content: bytes) -> UnityOutputProto:
        if len(content) > MAX_MESSAGE_MIB * MEBIBYTE:
            raise self._fault(
                f"sent {len(content) / MEBIBYTE:.1f} MiB in one step, past ML-Agents' limit of {MAX_MESSAGE_MIB} MiB. "
                "Lower env_settings.num_areas and raise --num-envs, or send frames as PNG."
            )
        message = UnityMessageProto.FromString(content)
        if message.header.status == OK:
            return message.unity_output
        if self._process:
            raise self._fault("quit by itself.")
        raise UnityCommunicatorStoppedException("Play mode was stopped.")

    def _check_frames(self, steps: AllStepResult) -> None:
        for behavior, (deciding, ended) in steps.items():
            for index, sensor in enumerate(self.specs[behavior].observation_specs):
                if len(sensor.shape) != 3:
                    continue
                if trouble := self._watches[behavior, index].trouble(deciding.obs[index], len(ended) > 0):
                    raise self._fault(
                        f"sends frames from sensor '{sensor.name}' that {trouble}. A camera draws nothing new "
                        "without graphics: use the UAV's chart sensor, which is drawn on the CPU."
                    )

    def _fault(self, what: str) -> Fault:
        return Fault(f"{self._name} {what}{self._process.log_tails() if self._process else ''}")


def _launch(options: RunOptions, index: int, port: int) -> PlayerProcess:
    watched = options.engine_settings.no_graphics_monitor and index == 0
    arguments = [] if watched else ["-nographics", "-batchmode"]
    arguments += ["--mlagents-port", str(port), *(options.env_settings.env_args or [])]
    log = Path(options.checkpoint_settings.run_logs_dir).absolute() / f"Player-{index}.log"
    return PlayerProcess(find_player(options.env_settings.env_path), arguments, log)
