"""Drives the harness that plays a scene."""

import base64
import json
import subprocess
from dataclasses import dataclass

import numpy as np


@dataclass
class Answer:
    """No actions is a trainer's reset. A parameter is a list of draws, which reads take in turn."""

    actions: list | None
    parameters: dict | None = None


@dataclass
class Screen:
    objects: list
    texts: list
    inset: str | None
    log: list
    statistics: list
    exit_code: int | None

    def __getitem__(self, name):
        (found,) = (item for item in self.objects if item["name"] == name)
        return found

    def children(self, name):
        return [item for item in self.objects if item["parent"] == name]

    @property
    def read_out(self):
        return self.texts[-1]


def decode(text, dtype):
    return np.frombuffer(base64.b64decode(text), dtype)


class Play:
    def __init__(self, harness, scene, trainer=None, headless=False):
        self.process = subprocess.Popen(harness, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
        self._send(records=scene.records, assets=scene.assets, trainer=trainer, headless=headless)
        self.inspector = self._receive()

    def run(self, frames, decide=None, keys=()):
        """Holds the keys for that many frames of 0.02 s. `decide` stands for the trainer or the model."""
        self._send(frames=frames, keys=keys)
        while "infos" in (message := self._receive()):
            answer = decide(message["infos"])
            self._send(actions=answer.actions, parameters=answer.parameters or {})
        return Screen(**message)

    def quit(self):
        try:
            self.process.communicate(timeout=60)
        finally:
            self.process.kill()
        return self.process.returncode

    def _send(self, **message):
        print(json.dumps(message, default=str), file=self.process.stdin, flush=True)

    def _receive(self):
        line = self.process.stdout.readline()
        assert line, "The harness died. Its exception is in the captured stderr."
        return json.loads(line)
