"""Writes each missing .meta file under Assets and removes those whose asset is gone, as the editor would.

A new GUID is derived from the asset's path, so two people who add the same file write the same .meta.
Move a .meta along with its asset: scenes refer to the GUID.
"""

import hashlib
from collections.abc import Iterator
from pathlib import Path

ASSETS = Path(__file__).resolve().parents[1] / "Assets"

_IMPORTERS = {
    "": "folderAsset: yes\nDefaultImporter:\n  externalObjects: {}\n",
    ".asmdef": "AssemblyDefinitionImporter:\n  externalObjects: {}\n",
    ".asset": "NativeFormatImporter:\n  externalObjects: {}\n  mainObjectFileID: 4300000\n",
    ".mat": "NativeFormatImporter:\n  externalObjects: {}\n  mainObjectFileID: 2100000\n",
    ".onnx": (
        "ScriptedImporter:\n  internalIDToNameTable: []\n  externalObjects: {}\n  serializedVersion: 2\n"
        "  script: {fileID: 11500000, guid: f22407ba6b4157b4a93d0a670bd3dd57, type: 3}\n"
    ),
    ".txt": "TextScriptImporter:\n  externalObjects: {}\n",
    ".unity": "DefaultImporter:\n  externalObjects: {}\n",
}


def imported(folder: Path) -> Iterator[Path]:
    """What Unity imports, less folders with nothing in them, which git does not keep."""
    for path in sorted(folder.iterdir()):
        if path.name.startswith(".") or path.name.endswith(("~", ".meta")):
            continue
        inside = list(imported(path)) if path.is_dir() else [path]
        yield from [path, *inside] if path.is_dir() and inside else inside


def sync(assets: Path) -> Iterator[str]:
    wanted = {path.with_name(f"{path.name}.meta"): path for path in imported(assets)}
    for meta in sorted(set(assets.rglob("*.meta")) - set(wanted)):
        meta.unlink()
        yield f"removed {meta.relative_to(assets)}"
    for meta, path in wanted.items():
        if not meta.exists():
            guid = hashlib.sha256(f"marine-agents/{path.relative_to(assets).as_posix()}".encode()).hexdigest()[:32]
            importer = _IMPORTERS.get("" if path.is_dir() else path.suffix, "")
            meta.write_text(f"fileFormatVersion: 2\nguid: {guid}\n{importer}", newline="\n")
            yield f"wrote {meta.relative_to(assets)}"


if __name__ == "__main__":
    for change in sync(ASSETS):
        print(change)
