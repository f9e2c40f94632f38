import numpy as np
import pytest
import torch
from mlagents.trainers.learn import register_trainer_plugins
from mlagents.trainers.settings import RunOptions
from mlagents_envs.rpc_utils import behavior_spec_from_proto, steps_from_proto

from marine_agents.sim import Worlds
from marine_agents.trainers.segments import as_float
from marine_agents.trainers.uploads import stacked
from marine_agents.training.unity.byte_frames import frames_as_bytes
from stand_in.scene import Scene


@pytest.mark.parametrize(
    ("trainers", "raw", "dtype"),
    [(["pond"], False, np.uint8), (["pond"], True, np.float32), (["pond", "ppo"], False, np.float32)],
)
def test_only_our_trainers_get_bytes_and_they_hold_the_same_picture(trainers, raw, dtype):
    register_trainer_plugins()
    options = RunOptions.from_dict({"behaviors": {name: {"trainer_type": name} for name in trainers}})
    with Worlds("Usv", 3) as worlds:
        output = Scene(worlds, None, raw).output()
    agents = output.rl_output.agentInfos["Usv?team=0"].value
    spec = behavior_spec_from_proto(output.rl_initialization_output.brain_parameters[0], agents[0])
    with frames_as_bytes(options):
        ours = steps_from_proto(agents, spec)[0].obs[0]
    stock = steps_from_proto(agents, spec)[0].obs[0]

    assert (ours.dtype, stock.dtype) == (dtype, np.float32)
    for rows in (list(ours), [ours[0], *stock[1:]]):
        torch.testing.assert_close(as_float(stacked(rows)).cpu(), torch.from_numpy(stock))
