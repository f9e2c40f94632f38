"""Unity's end of the channels for environment parameters and statistics."""

from mlagents_envs.side_channel import IncomingMessage, OutgoingMessage
from mlagents_envs.side_channel.engine_configuration_channel import EngineConfigurationChannel
from mlagents_envs.side_channel.environment_parameters_channel import EnvironmentParametersChannel
from mlagents_envs.side_channel.stats_side_channel import StatsAggregationMethod, StatsSideChannel

from marine_agents.sim import Gaussian, MultiRange, Parameter, Uniform


class Parameters(EnvironmentParametersChannel):
    def __init__(self) -> None:
        super().__init__()
        self.changed: dict[str, Parameter] = {}

    def on_message_received(self, message: IncomingMessage) -> None:
        name = message.read_string()
        if message.read_int32() == self.EnvironmentDataTypes.FLOAT:
            self.changed[name] = _as_typed(message.read_float32())
            return
        _seed, kind = message.read_int32(), message.read_int32()
        if kind == self.SamplerTypes.MULTIRANGEUNIFORM:
            ends = [_as_typed(end) for end in message.read_float32_list()]
            self.changed[name] = MultiRange(list(zip(ends[::2], ends[1::2], strict=True)))
        else:
            sampler = Uniform if kind == self.SamplerTypes.UNIFORM else Gaussian
            self.changed[name] = sampler(_as_typed(message.read_float32()), _as_typed(message.read_float32()))


class Statistics(StatsSideChannel):
    def add(self, name: str, value: float) -> None:
        message = OutgoingMessage()
        message.write_string(name)
        message.write_float32(value)
        message.write_int32(StatsAggregationMethod.AVERAGE.value)
        self.queue_message_to_send(message)


class Engine(EngineConfigurationChannel):
    def on_message_received(self, message: IncomingMessage) -> None:
        """There is no screen and no clock to set."""


def _as_typed(single_precision: float) -> float:
    return float(f"{single_precision:.7g}")
