"""A study's folder of results. A run counts as finished once its result.json stands."""

import json
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from marine_agents.errors import InputError
from marine_agents.files import read_text, replacing, write_text
from marine_agents.scenarios.validation import naming
from marine_agents.studies.jobs import Delivery, Job, RunResult
from marine_agents.studies.study_file import refuse_other_version

_RESULT_NAME = "result.json"
_MAX_RESULT_MIB = 256


class Store:
    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def run_folder(self, variant: str, seed: int) -> Path:
        return self.folder / "runs" / variant / f"seed-{seed}"

    @contextmanager
    def locked(self) -> Iterator[None]:
        self.folder.mkdir(parents=True, exist_ok=True)
        try:
            held = FileLock(self.folder / ".lock").acquire(blocking=False)
        except Timeout:
            raise InputError(f"{self.folder} is in use by another sweep. Wait, or choose another folder.") from None
        with held:
            yield

    def has(self, variant: str, seed: int) -> bool:
        return (self.run_folder(variant, seed) / _RESULT_NAME).is_file()

    def result(self, job: Job) -> RunResult | None:
        """None unless this very job has finished."""
        if not self.has(job.variant, job.seed):
            return None
        path = self.run_folder(job.variant, job.seed) / _RESULT_NAME
        text = read_text(path, _MAX_RESULT_MIB)
        with naming(f"{path} (to repeat the run, delete it and pass --force)"):
            content = json.loads(text)
            refuse_other_version(content)
            result = RunResult.model_validate(content)
        return result if result.fingerprint == job.fingerprint else None

    def unfinished(self, jobs: Sequence[Job], force: bool) -> list[Job]:
        waiting = [job for job in jobs if self.result(job) is None]
        changed = [job for job in waiting if self.has(job.variant, job.seed)]
        if changed and not force:
            raise InputError(
                f"{self.folder} holds {len(changed)} runs made with other settings, such as {changed[0].label}. "
                "Choose another --results-dir, or pass --force to replace those."
            )
        return waiting

    def keep(self, job: Job, delivery: Delivery) -> None:
        folder = self.run_folder(job.variant, job.seed)
        if delivery.result is not None:
            # An older result must not claim the new model, should we be stopped halfway.
            (folder / _RESULT_NAME).unlink(missing_ok=True)
        for name, content in delivery.files.items():
            with replacing(folder / Path(name).name) as partial:
                partial.write_bytes(content)
        if delivery.result is not None:
            write_text(folder / _RESULT_NAME, delivery.result.model_dump_json())
