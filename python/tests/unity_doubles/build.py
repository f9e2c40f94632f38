"""Compiles the project's C#. What Unity compiles is held to Unity's language version and class library."""

import json
import os

from filelock import FileLock

from marine_agents.sim.dotnet import find_sdk, references
from unity_doubles.assets import OURS, PROJECT

DOUBLES = PROJECT / "TestDoubles"


def sources(*folders):
    return [file for folder in folders for file in sorted(folder.rglob("*.cs"))]


def build_harness(folder):
    """Returns the command that starts it. Test workers share the folder, and the first one builds."""
    sdk = find_sdk()
    standard = references(max(sdk.root.glob("packs/NETStandard.Library.Ref/2.1.*/ref/netstandard2.1")))
    sim, scene = (f'-reference:"{folder / name}"' for name in ("Sim.dll", "Scene.dll"))
    assemblies = {
        "Sim.dll": ([OURS / "Sim"], ["-target:library", *standard]),
        # CS0649 is a field that only the scene sets, of which Unity does not warn either.
        "Scene.dll": (
            [DOUBLES / "Doubles", OURS / "Runtime", OURS / "Editor"],
            ["-target:library", "-define:UNITY_EDITOR", "-nowarn:649", sim, *standard],
        ),
        "Harness.dll": ([DOUBLES / "Harness"], [sim, scene, *references(sdk.runtime_references)]),
    }
    config = folder / "Harness.runtimeconfig.json"
    folder.mkdir(exist_ok=True)
    with FileLock(folder / "build.lock"):
        if not config.exists():
            for name, (folders, options) in assemblies.items():
                sdk.compile(sources(*folders), folder / name, ["-langversion:9", "-warnaserror", *options])
            runtime = {
                "rollForward": "Major",
                "framework": {"name": "Microsoft.NETCore.App", "version": "8.0.0"},
                "configProperties": {"System.Globalization.Invariant": True, "System.GC.HeapHardLimit": 1 << 29},
            }
            config.write_text(json.dumps({"runtimeOptions": runtime}))
    return [os.fspath(sdk.executable), os.fspath(folder / "Harness.dll")]


def build_replay(folder, mono):
    """Compiles the Sim against Mono's own class library.

    Stock Mono marks ReadOnlySpan's indexer read-only in a way that the C# compiler refuses, so the compiler is shown a
    copy of the library without that mark. The program runs on the real one.
    """
    library = mono.resolve().parents[1] / "lib" / "mono" / "4.5"
    unmarked = folder / "unmarked-mscorlib.dll"
    unmarked.write_bytes(
        (library / "mscorlib.dll").read_bytes().replace(b"IsReadOnlyAttribute", b"IsUnmarkedAttribute")
    )
    options = [f'-reference:"{path}"' for path in (unmarked, library / "System.dll", library / "System.Core.dll")]
    find_sdk().compile(sources(OURS / "Sim", DOUBLES / "MonoReplay"), folder / "Replay.exe", options)
    return folder / "Replay.exe"
