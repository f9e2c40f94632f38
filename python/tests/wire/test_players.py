"""The Unity host by itself: the stand-in is steered by a policy that holds its course."""

import os
import signal
import socket
import sys

import numpy as np
import psutil
import pytest
from mlagents.trainers.action_info import ActionInfo
from mlagents.trainers.learn import register_trainer_plugins
from mlagents.trainers.settings import RunOptions
from mlagents_envs.exception import UnityCommunicatorStoppedException

from marine_agents.errors import Fault, InputError
from marine_agents.sim import Worlds
from marine_agents.training.unity.editor_port import EDITOR_PORT
from marine_agents.training.unity.frames import FROZEN_STEPS, FrameWatch
from marine_agents.training.unity.players import Players, check_host
from marine_agents.training.unity.process import find_player
from stand_in.checks import assert_loopback_only, assert_players_end, wait_for
from stand_in.launch import build_player, running

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the stand-in poses as a Linux build")
USV = "Usv?team=0"


class HoldCourse:
    def __init__(self, spec):
        self.spec = spec

    def get_action(self, deciding, _worker):
        action = self.spec.action_spec.empty_action(len(deciding))
        return ActionInfo(action, action, {}, list(deciding.agent_id))


def run_options(folder, player, parameters=None, **environment):
    register_trainer_plugins()
    return RunOptions.from_dict(
        {
            "behaviors": {"Usv": {"trainer_type": "ppo"}},
            "env_settings": {"env_path": player and str(player), **environment},
            "checkpoint_settings": {"results_dir": str(folder), "run_id": "run"},
            "environment_parameters": parameters or {},
        }
    )


def begin(players, options):
    players.reset({name: p.curriculum[0].value for name, p in options.environment_parameters.items()})
    players.set_policy(USV, HoldCourse(players.training_behaviors[USV]))


def sail(options, steps):
    with Players(options, seed=0) as players:
        begin(players, options)
        for _ in range(steps):
            players._step()


def test_two_players_send_what_the_embedded_worlds_show(tmp_path):
    player = build_player(tmp_path / "my.app.exe builds", "Usv")
    options = run_options(tmp_path, player.with_suffix(""), {"obship_count": 20}, num_envs=2, num_areas=3)
    twins = [Worlds("Usv", 3, {"obship_count": 20}, seed) for seed in (7, 8)]
    endings = masked = 0
    with Players(options, seed=7) as players:
        assert_loopback_only(os.getpid(), at_least=2)
        begin(players, options)
        for _ in range(80):
            for step, twin in zip(players._step(), twins, strict=True):
                twin.step([0, 0, 0])
                deciding, ended = step.current_all_step_result[USV]
                done = twin.ending != 0
                np.testing.assert_array_equal((deciding.obs[0] * 255).round(), twin.chart.transpose(0, 3, 1, 2))
                np.testing.assert_array_equal(deciding.obs[1], twin.vector)
                np.testing.assert_array_equal(deciding.action_mask[0], ~twin.mask)
                np.testing.assert_array_equal(deciding.reward[~done], twin.reward[~done])
                np.testing.assert_array_equal(ended.reward, twin.reward[done])
                np.testing.assert_array_equal(ended.obs[1], twin.final_vector[done])
                assert len(step.environment_stats["Outcome/Arrived"]) == done.sum()
                endings, masked = endings + done.sum(), masked + (~twin.mask).sum()
    assert endings and masked
    assert "-nographics -batchmode" in (tmp_path / "run/run_logs/Player-1.log").read_text()
    assert_players_end(tmp_path / "run", count=2)


@pytest.mark.parametrize(
    ("fault", "settings", "message"),
    [
        ("crash", {}, r"(?s)Player 0 exited with code 134.*The end of .*Player-0.log.*Crash!!! at step 5"),
        ("stop", {}, "Player 0 quit by itself"),
        ("newer", {}, "speaks ML-Agents' protocol 2.0.0"),
        ("blank", {}, "sensor 'Chart' that have been blank"),
        ("frozen", {}, "sensor 'Chart' that have been frozen"),
        ("raw", {"num_areas": 200}, r"MiB in one step, past .* 4 MiB\. Lower env_settings.num_areas"),
        ("deaf", {"timeout_wait": 1}, r"did not connect in 1 s"),
    ],
)
def test_a_player_at_fault_stops_the_run_with_the_cause(tmp_path, fault, settings, message):
    player = build_player(tmp_path, "Usv", "--fault", fault, "--fault-step", "5")
    with pytest.raises(Fault, match=message):
        sail(run_options(tmp_path, player, **settings), steps=2000)
    assert not [child for child in psutil.Process().children() if "stand_in.player" in child.cmdline()]


def test_a_hung_player_is_reported_and_killed(tmp_path):
    options = run_options(tmp_path, build_player(tmp_path, "Usv", "--fault", "hang"))
    with pytest.raises(Fault, match=r"(?s)sent nothing in 1 s.*Hanging"), Players(options, seed=0) as players:
        players._players[0].send_reset()
        wait_for(lambda: "Hanging" in (tmp_path / "run/run_logs/Player-0.log").read_text())
        options.env_settings.timeout_wait = 1
        players._players[0].receive_steps()
    assert_players_end(tmp_path / "run", count=1)


def test_what_a_player_prints_before_its_log_opens_is_shown(tmp_path):
    player = tmp_path / "Usv.x86_64"
    player.write_text("#!/bin/sh\necho 'UnityPlayer.so: cannot open shared object file' >&2\nexit 127\n")
    player.chmod(0o755)
    with pytest.raises(Fault, match=r"(?s)exited with code 127.*UnityPlayer.so"):
        sail(run_options(tmp_path, player), steps=1)


def test_a_scene_of_the_other_vehicle_is_refused(tmp_path):
    with pytest.raises(InputError, match="scene's behavior is 'Auv', but the config's `behaviors` has Usv"):
        sail(run_options(tmp_path, build_player(tmp_path, "Auv")), steps=1)


def test_a_player_that_cannot_run_is_refused_before_any_work(tmp_path):
    with pytest.raises(InputError, match="no player there"):
        check_host(run_options(tmp_path, tmp_path / "Usv"))
    player = build_player(tmp_path, "Usv")
    with pytest.raises(InputError, match="Give 1 to 256"):
        check_host(run_options(tmp_path, player, num_envs=257))
    player.chmod(0o644)
    with pytest.raises(InputError, match="chmod"):
        check_host(run_options(tmp_path, player))


def test_the_program_inside_a_macos_bundle_is_found(tmp_path):
    program = build_player(tmp_path / "Usv.app" / "Contents" / "MacOS", "Usv")
    assert find_player(str(tmp_path / "Usv.app")) == program


@pytest.mark.usefixtures("editor_port")
def test_a_taken_editor_port_is_refused(tmp_path):
    with socket.create_server(("localhost", EDITOR_PORT)), pytest.raises(Fault, match=r"Port 5004.*is in use"):
        check_host(run_options(tmp_path, None))


@pytest.mark.usefixtures("editor_port")
def test_stopping_play_is_a_clean_stop(tmp_path):
    editor = build_player(tmp_path, "Usv", "--fault", "stop", "--fault-step", "5")
    with running([str(editor)], tmp_path / "editor.log"), pytest.raises(UnityCommunicatorStoppedException):
        sail(run_options(tmp_path, None), steps=10)


def test_a_player_that_never_connects_ends_with_a_killed_trainer(tmp_path):
    player = build_player(tmp_path, "Usv", "--fault", "deaf")
    log = tmp_path / "run/run_logs/Player-0.log"
    script = (
        "import pathlib, time; from marine_agents.training.unity.process import PlayerProcess;"
        f"player = PlayerProcess(pathlib.Path({str(player)!r}), [], pathlib.Path({str(log)!r})); time.sleep(600)"
    )
    with running([sys.executable, "-c", script], tmp_path / "out") as trainer:
        wait_for(lambda: log.exists() and "Hanging" in log.read_text())
        trainer.send_signal(signal.SIGKILL)
        trainer.wait()
    assert_players_end(tmp_path / "run", count=1)


def test_open_water_that_looks_the_same_is_not_frozen():
    frames, watch = np.random.default_rng(0).random((2, 3, 4, 4), np.float32), FrameWatch()
    assert not any(watch.trouble(frames, episode_ended=False) for _ in range(3 * FROZEN_STEPS))
    assert "frozen" in watch.trouble(frames, episode_ended=True)
