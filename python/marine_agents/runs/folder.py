"""A run's folder, in ML-Agents' layout."""

import glob
import re
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from marine_agents.errors import InputError
from marine_agents.files import check_writable

CHECKPOINT_NAME = "checkpoint.pt"
_LOCK_NAME = ".lock"
_RUN_ID = re.compile(r"\w([\w.+=,@ -]{0,126}[\w+=-])?")


class RunFolder:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.logs = path / "run_logs"
        self.record = self.logs / "run.json"
        self.status = self.logs / "training_status.json"
        self.configuration = path / "configuration.yaml"

    @classmethod
    def named(cls, results_dir: Path, run_id: str) -> "RunFolder":
        if not _RUN_ID.fullmatch(run_id):
            raise InputError(
                f"{run_id!r} cannot be a run id. Use up to 128 letters, digits, '_', '-' and '.', "
                "and choose the folder with --results-dir."
            )
        path = results_dir / run_id
        if path.resolve().parent != results_dir.resolve():
            raise InputError(f"{path} is a link that leads out of {results_dir}. Choose another run id.")
        return cls(path)

    def model(self, behavior: str) -> Path:
        return self.path / f"{behavior}.onnx"

    def checkpoint(self, behavior: str) -> Path:
        return self.path / behavior / CHECKPOINT_NAME

    def behaviors(self) -> list[str]:
        """Those that have a checkpoint."""
        return sorted(path.parent.name for path in self.path.glob(f"*/{CHECKPOINT_NAME}"))

    def is_used(self) -> bool:
        """A run that never began, say because nobody pressed Play, leaves only its settings and logs."""
        bookkeeping = (self.logs.name, self.configuration.name) if self.record.exists() else ()
        return self.path.is_dir() and any(entry.name not in (_LOCK_NAME, *bookkeeping) for entry in self.path.iterdir())

    @contextmanager
    def locked(self) -> Iterator[None]:
        """The operating system holds the lock, so it ends with its process however that ends."""
        from filelock import FileLock, Timeout

        check_writable(self.path)
        self.path.mkdir(parents=True, exist_ok=True)
        lock = FileLock(self.path / _LOCK_NAME)
        try:
            lock.acquire(blocking=False)
        except Timeout:
            raise InputError(f"{self.path} is in use by another command. Wait, or choose another run id.") from None
        try:
            for pattern in (".partial-*", "*/.partial-*"):
                for left_by_a_kill in self.path.glob(pattern):
                    left_by_a_kill.unlink()
            yield
        finally:
            lock.release()

    def clear(self, behaviors: Iterable[str]) -> None:
        """Removes what training wrote here. Whatever else a user keeps in the folder stays."""
        trained = [name for name in self.behaviors() if any((self.path / name).glob(f"{glob.escape(name)}-*.pt"))]
        # Checkpoints go first: a kill halfway must not leave one that a new record would claim.
        for behavior in {*behaviors, *trained}:
            self.checkpoint(behavior).unlink(missing_ok=True)
            self.model(behavior).unlink(missing_ok=True)
            for pattern in ("*-[0-9]*.pt", "*-[0-9]*.onnx", "events.out.*", "last_replay_buffer.hdf5"):
                for path in (self.path / behavior).glob(pattern):
                    path.unlink()
        self.configuration.unlink(missing_ok=True)
        if self.logs.is_dir():
            shutil.rmtree(self.logs)


def find_model(path: Path) -> Path:
    """The ONNX file that `path` names: itself, or the one at the top of a run folder."""
    if path.is_file() and path.suffix.lower() == ".onnx":
        return path
    if not path.is_dir():
        raise InputError(f"{path} is neither a run folder nor an .onnx file. Give a path, as in results/usv_pond.")
    models = sorted(model for model in path.glob("*.onnx") if not model.name.startswith("."))
    if len(models) == 1:
        return models[0]
    if models:
        raise InputError(f"{path} holds several models ({', '.join(model.name for model in models)}). Name one.")
    if RunFolder(path).behaviors():
        raise InputError(f"{path} has a checkpoint but no model yet. Run `marine export {path}`.")
    raise InputError(f"{path} holds no .onnx model. Name a run folder, such as results/usv_pond.")
