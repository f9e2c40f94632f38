"""Finds the .NET SDK and runs its C# compiler."""

import os
import shutil
import subprocess
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from marine_agents.errors import Fault


@dataclass(frozen=True)
class Sdk:
    root: Path
    compiler: Path
    runtime_references: Path

    @property
    def executable(self) -> Path:
        return self.root / ("dotnet.exe" if os.name == "nt" else "dotnet")

    @property
    def version(self) -> str:
        return self.compiler.parents[2].name

    def compile(self, sources: Sequence[Path], output: Path, options: Sequence[str]) -> None:
        """Calls the compiler itself: MSBuild takes five times as long, and trusts modification times."""
        arguments = output.with_suffix(".rsp")  # the list is too long for a Windows command line
        lines = ["-nologo", "-optimize", "-deterministic", f'-out:"{output}"', *options]
        arguments.write_text("\n".join([*lines, *(f'"{source}"' for source in sources)]), encoding="utf-8")
        result = subprocess.run(
            [self.executable, "exec", self.compiler, "-utf8output", f"@{arguments}"],
            capture_output=True,
            encoding="utf-8",
            env={**os.environ, "DOTNET_SYSTEM_GLOBALIZATION_INVARIANT": "1", "DOTNET_GCHeapHardLimit": "0x40000000"},
        )
        arguments.unlink()
        if result.returncode:
            raise Fault(f"The C# does not compile:\n{result.stdout}{result.stderr}")


def references(folder: Path) -> list[str]:
    return [f'-reference:"{assembly}"' for assembly in sorted(folder.glob("*.dll"))]


def find_sdk() -> Sdk:
    """The environment's own SDK comes first, then DOTNET_ROOT, then the one on PATH."""
    on_path = shutil.which("dotnet")
    candidates = [
        # base_prefix serves a venv that was made from the conda environment.
        *(Path(prefix, folder) for prefix in (sys.prefix, sys.base_prefix) for folder in ("lib/dotnet", "dotnet")),
        os.environ.get("DOTNET_ROOT"),
        on_path and Path(on_path).resolve().parent,
    ]
    for root in (Path(candidate) for candidate in candidates if candidate):
        compilers = sorted(root.glob("sdk/8.*/Roslyn/bincore/csc.dll"))
        packs = sorted(root.glob("packs/Microsoft.NETCore.App.Ref/8.*/ref/net8.0"))
        if compilers and packs:
            return Sdk(root, compilers[-1], packs[-1])
    raise Fault("The Sim needs the .NET 8 SDK: run `conda install -c conda-forge dotnet-sdk=8.0.408`.")
