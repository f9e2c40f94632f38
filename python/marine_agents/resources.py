"""Finds the files that live outside the Python package in a checkout, and inside it in a wheel."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent
_BUNDLED = _PACKAGE / "bundled"

CHECKOUT = None if _BUNDLED.is_dir() else _PACKAGE.parents[1]
PRETRAINED = _PACKAGE / "pretrained"


def resource(path_in_checkout: str) -> Path:
    return (CHECKOUT or _BUNDLED) / path_in_checkout
