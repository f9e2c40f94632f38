"""A configuration's `environment_parameters`, as settings of the Sim's worlds."""

from mlagents.trainers import settings as stock
from mlagents.trainers.training_status import GlobalTrainingStatus, StatusType

from marine_agents import sim
from marine_agents.errors import InputError
from marine_agents.runs import ModelSettings

BEHAVIORS = ("Usv", "Auv")


def world_behavior(options: stock.RunOptions) -> str | None:
    """The behavior of ours that a configuration trains, if that is all it trains."""
    names = list(options.behaviors)
    return names[0] if len(names) == 1 and names[0] in BEHAVIORS else None


def check_world_settings(behavior: str, options: stock.RunOptions) -> None:
    """Checks every lesson, so that a late one cannot stop a long run."""
    for name, parameter in (options.environment_parameters or {}).items():
        for lesson in parameter.curriculum:
            sim.check_parameters(behavior, {name: _as_parameter(lesson.value)})
        if len(parameter.curriculum) > 1 and sim.settings_table(behavior)[name].role == "fixed":
            raise InputError(f"{name} shapes the observations or actions, so it takes one value and no curriculum.")


def current_parameters(options: stock.RunOptions) -> dict[str, sim.Parameter]:
    """Each at its present lesson."""
    parameters = {}
    for name, parameter in (options.environment_parameters or {}).items():
        lesson = GlobalTrainingStatus.get_parameter_state(name, StatusType.LESSON_NUM) or 0
        parameters[name] = _as_parameter(parameter.curriculum[lesson].value)
    return parameters


def model_settings(behavior: str, options: stock.RunOptions) -> ModelSettings:
    return ModelSettings(behavior, sim.carried_settings(behavior, current_parameters(options)))


def _as_parameter(sampler: stock.ParameterRandomizationSettings) -> sim.Parameter:
    if isinstance(sampler, stock.UniformSettings):
        return sim.Uniform(sampler.min_value, sampler.max_value)
    if isinstance(sampler, stock.GaussianSettings):
        return sim.Gaussian(sampler.mean, sampler.st_dev)
    if isinstance(sampler, stock.MultiRangeUniformSettings):
        return sim.MultiRange(sampler.intervals)
    return float(sampler.value)
