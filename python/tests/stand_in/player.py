"""The stand-in's main loop, with a player's command line. `--fault` makes it go wrong as players do."""

import argparse
import itertools
import logging
import os
import sys
import time

from mlagents_envs.communicator_objects.command_pb2 import RESET
from mlagents_envs.side_channel.side_channel_manager import SideChannelManager

from marine_agents.sim import Worlds, settings_table
from marine_agents.training.unity.editor_port import EDITOR_PORT

from .communicator import Communicator, Quit
from .scene import Scene
from .side_channels import Engine, Parameters, Statistics

FAULTS = ("crash", "hang", "stop", "blank", "frozen", "raw", "newer", "deaf")

log = logging.getLogger("stand-in")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    parser.add_argument("behavior")
    parser.add_argument("--mlagents-port", type=int, default=EDITOR_PORT)
    parser.add_argument("-logFile")
    parser.add_argument("-nographics", action="store_true")
    parser.add_argument("-batchmode", action="store_true")
    parser.add_argument("--fault", choices=FAULTS)
    parser.add_argument("--fault-step", type=int, default=0)
    arguments = parser.parse_args()
    logging.basicConfig(filename=arguments.logFile, filemode="w", level=logging.INFO, format="%(message)s")
    log.info("Process %d started with %s", os.getpid(), " ".join(sys.argv[1:]))
    if arguments.fault == "deaf":
        _hang()
    try:
        _play(arguments)
    except Quit as reason:
        log.info("%s", reason)


def _play(arguments: argparse.Namespace) -> None:
    communicator = Communicator(arguments.mlagents_port, patient=arguments.mlagents_port == EDITOR_PORT)
    parameters, statistics = Parameters(), Statistics()
    channels = SideChannelManager([parameters, statistics, Engine()])
    greeting, command = communicator.initialize("2.0.0" if arguments.fault == "newer" else "1.5.0")
    academy = greeting.rl_initialization_input
    known = settings_table(arguments.behavior)
    scene = None
    for step in itertools.count():
        channels.process_side_channel_message(command.rl_input.side_channel)
        changed = {name: value for name, value in parameters.changed.items() if name in known}
        parameters.changed.clear()
        if changed:
            log.info("Parameters %s", changed)
        if scene is None:
            worlds = Worlds(arguments.behavior, academy.num_areas, changed, academy.seed)
            scene = Scene(worlds, statistics, raw_frames=arguments.fault == "raw")
            first_frames = worlds.chart.copy()
        else:
            if changed:
                worlds.set_parameters(changed)
            if command.rl_input.command == RESET:
                worlds.reset()
            else:
                scene.act(command.rl_input)
        match arguments.fault if step >= arguments.fault_step else None:
            case "crash":
                log.info("Crash!!! at step %d", step)
                os._exit(134)
            case "hang":
                _hang()
            case "stop":
                communicator.dispose()
            case "blank":
                worlds.chart[:] = 205
            case "frozen":
                worlds.chart[:] = first_frames
        output = scene.output()
        output.rl_output.side_channel = bytes(channels.generate_side_channel_messages())
        command = communicator.exchange(output)


def _hang() -> None:
    log.info("Hanging")
    time.sleep(600)
    os._exit(1)


if __name__ == "__main__":
    main()
