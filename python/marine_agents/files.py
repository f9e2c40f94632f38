"""Reading users' text files, and writing files so that nothing is lost."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from marine_agents.errors import InputError

MEBIBYTE = 1 << 20


def read_text(path: Path, limit_mib: int) -> str:
    try:
        with path.open("rb") as file:
            content = file.read(limit_mib * MEBIBYTE + 1)
        if len(content) > limit_mib * MEBIBYTE:
            raise InputError(f"{path}: larger than the limit of {limit_mib} MiB.")
        return content.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise InputError(f"{path}: not UTF-8 text. Save it as UTF-8.") from None
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}.") from None


def refuse_overwrite(*paths: Path | None, force: bool) -> None:
    """Call before any work, so that a refusal costs the user nothing."""
    named = [path for path in paths if path is not None]
    for index, path in enumerate(named):
        for other in named[:index] + named[index + 1 :]:
            if path.resolve() in (other.resolve(), *other.resolve().parents):
                raise InputError(f"{path} is named for two outputs. Give each its own file.")
        if path.is_dir():
            raise InputError(f"{path} is a folder. Name a file.")
        if path.exists() and not force:
            raise InputError(f"{path} exists. Choose another name, or pass --force to replace it.")
        check_writable(path.parent)


def check_writable(folder: Path) -> None:
    """The folder need not exist yet."""
    nearest = next(each for each in (folder, *folder.absolute().parents) if each.exists())
    if not nearest.is_dir():
        raise InputError(f"{nearest} is a file, so nothing can be written in it. Choose another name.")
    if not os.access(nearest, os.W_OK | os.X_OK):
        raise InputError(f"The folder {nearest.resolve()} is read-only. Choose another.")


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yields a path to write, which takes the place of `path` only once it is whole."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".partial-{os.getpid()}-{path.name}")
    try:
        yield partial
        with partial.open("rb+") as file:
            os.fsync(file.fileno())
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


def write_text(path: Path, text: str) -> None:
    with replacing(path) as partial:
        partial.write_text(text, encoding="utf-8", newline="")
