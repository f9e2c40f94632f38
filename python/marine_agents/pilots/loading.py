"""From what a user types to a pilot."""

from difflib import get_close_matches
from pathlib import Path

from marine_agents.errors import InputError
from marine_agents.pilots.baselines import BASELINES, Baseline
from marine_agents.pilots.pilot import Pilot
from marine_agents.pilots.policy import Policy, PolicyPilot
from marine_agents.pilots.user_pilots import UserPilot, import_object
from marine_agents.resources import PRETRAINED
from marine_agents.runs import find_model

_WATERS = {"Usv": "on the surface", "Auv": "under water"}


def load_pilot(name: str | Path, behavior: str = "Usv", pretrained: str | None = None) -> Pilot:
    """A run folder, an .onnx file, `pretrained`, a baseline or `module:object`, for the world of `behavior`.

    `pretrained` is the stem of the shipped model to take for that word, when it is not the behavior's own.
    """
    word = name.lower() if isinstance(name, str) else ""
    pilot: Pilot
    if word in BASELINES:
        pilot = Baseline(word)
    elif word == "pretrained" or (name and Path(name).exists()):
        pilot = PolicyPilot(str(name), load_policy(name, pretrained or behavior))
    elif ":" in word and all(part.isidentifier() for part in word.rpartition(":")[2].split(".")):
        pilot = UserPilot(str(name), behavior, import_object(str(name)))
    else:
        known = ["pretrained", *(baseline for baseline, (steers, _) in BASELINES.items() if steers == behavior)]
        near = get_close_matches(word, known, 1)
        fix = f"Give a run folder, an .onnx file, module:object, or one of {', '.join(known)}."
        raise InputError(f"{name}: no such pilot, file or folder. {f'Did you mean {near[0]}?' if near else fix}")
    if pilot.behavior != behavior:
        raise InputError(
            f"{name} steers {_WATERS.get(pilot.behavior, pilot.behavior)}, and this scenario is {_WATERS[behavior]}. "
            "Choose another pilot or scenario."
        )
    return pilot


def load_policy(name: str | Path, pretrained: str, threads: int = 0) -> Policy:
    shipped = isinstance(name, str) and name.lower() == "pretrained"
    return Policy(find_model(PRETRAINED / f"{pretrained}.onnx" if shipped else Path(name)), threads)
