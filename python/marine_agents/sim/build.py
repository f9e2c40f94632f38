"""Compiles the Sim whenever its sources have changed, so that an edit takes effect at the next command."""

import hashlib
import json
from pathlib import Path

from filelock import FileLock
from platformdirs import user_cache_path

from marine_agents.files import write_text
from marine_agents.resources import resource
from marine_agents.sim.dotnet import Sdk, references

SIM_SOURCES = resource("UnityProject/Assets/MarineAgents/Sim")
HOST_SOURCES = resource("UnityProject/Embedded")

_RUNTIME_CONFIG = {
    "runtimeOptions": {
        "tfm": "net8.0",
        "rollForward": "Major",
        "framework": {"name": "Microsoft.NETCore.App", "version": "8.0.0"},
        "configProperties": {
            # Tiered compilation runs at a third of the speed for the first seconds.
            "System.Runtime.TieredCompilation": False,
            "System.Globalization.Invariant": True,
            "System.GC.Concurrent": False,
            # With no limit .NET reserves 256 GB of addresses, and does not start under `ulimit -v`.
            "System.GC.HeapHardLimit": 1 << 30,
        },
    }
}


def build(sdk: Sdk) -> tuple[Path, Path]:
    """Returns the assembly and its runtime configuration."""
    sources = [*sorted(SIM_SOURCES.rglob("*.cs")), *sorted(HOST_SOURCES.glob("*.cs"))]
    runtime_config = json.dumps(_RUNTIME_CONFIG)
    digest = hashlib.sha256((sdk.version + runtime_config).encode())
    for source in sources:
        digest.update(source.read_bytes())
    folder = user_cache_path("marine-agents", appauthor=False) / "sim" / digest.hexdigest()[:20]
    assembly, config = folder / "MarineAgents.dll", folder / "MarineAgents.runtimeconfig.json"
    if not config.exists():
        folder.mkdir(parents=True, exist_ok=True)
        with FileLock(folder / "build.lock"):
            if not config.exists():
                sdk.compile(sources, assembly, ["-target:library", "-unsafe", *references(sdk.runtime_references)])
                write_text(config, runtime_config)  # last, so that it marks a whole build
    return assembly, config
