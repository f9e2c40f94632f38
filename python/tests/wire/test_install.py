import platform
import sys
import zipfile
from importlib import metadata

import pytest
from hatchling.builders.wheel import WheelBuilder

from marine_agents.resources import CHECKOUT, PRETRAINED
from marine_agents.sim.build import HOST_SOURCES, SIM_SOURCES
from marine_agents.sim.dotnet import find_sdk


def build_wheel(folder, version="standard"):
    (wheel,) = WheelBuilder(str(CHECKOUT)).build(directory=str(folder), versions=[version])
    with zipfile.ZipFile(wheel) as archive:
        return set(archive.namelist())


def test_a_wheel_carries_all_that_the_package_reads(tmp_path):
    names = build_wheel(tmp_path)
    configs = [path for folder in ("trainer_configs", "studies") for path in (CHECKOUT / folder).glob("*.yaml")]
    outside = [*SIM_SOURCES.rglob("*.cs"), *HOST_SOURCES.glob("*.cs"), *configs]
    package = PRETRAINED.parent
    inside = [path for path in package.rglob("*.*") if "__pycache__" not in path.parts]
    assert {f"marine_agents/bundled/{path.relative_to(CHECKOUT).as_posix()}" for path in outside} <= names
    assert {f"marine_agents/{path.relative_to(package).as_posix()}" for path in inside} <= names
    assert not [name for name in names if name.endswith((".meta", ".dll")) or "/obj/" in name]


def test_an_editable_install_bundles_nothing(tmp_path):
    assert not [name for name in build_wheel(tmp_path, "editable") if "bundled" in name]


def test_the_wrong_python_is_told_the_fix(tmp_path, monkeypatch):
    monkeypatch.setattr(platform, "python_version", lambda: "3.12.1")
    with pytest.raises(SystemExit, match=r"this is 3\.12\.1.*conda env create"):
        build_wheel(tmp_path)


@pytest.mark.usefixtures("editor_port")
def test_doctor_passes_here_and_gives_each_fault_its_fix(marine, monkeypatch, tmp_path):
    code, out, _ = marine("doctor")
    assert code == 0, out
    assert "both worlds step" in out
    assert "pond and aerdpg" in out
    assert "5004 is free" in out

    installed = metadata.version
    monkeypatch.setattr(platform, "python_version", lambda: "3.12.1")
    monkeypatch.setattr(metadata, "version", lambda name: "2.9.0" if name == "torch" else installed(name))
    monkeypatch.setattr(metadata, "entry_points", lambda **_: [])
    monkeypatch.setattr(sys, "prefix", str(tmp_path))
    monkeypatch.setattr(sys, "base_prefix", str(tmp_path))
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.delenv("DOTNET_ROOT", raising=False)
    monkeypatch.setenv("UNITY_EDITOR", str(tmp_path / "absent"))
    code, out, _ = marine("doctor")
    assert code == 1
    assert "3.12.1, but ML-Agents needs" in out
    assert 'torch is 2.9.0: run `pip install "torch<2.9,>=2.5"`' in out
    assert "conda install -c conda-forge dotnet-sdk" in out
    assert "'pond' is not registered" in out
    assert "note  Unity        Only the scenes need it." in out


def test_a_venv_finds_the_sdk_of_the_environment_that_it_was_made_from(tmp_path, monkeypatch):
    root = find_sdk().root
    (tmp_path / "base/lib").mkdir(parents=True)
    (tmp_path / "base/lib/dotnet").symlink_to(root)
    monkeypatch.setattr(sys, "prefix", str(tmp_path / "venv"))
    monkeypatch.setattr(sys, "base_prefix", str(tmp_path / "base"))
    assert find_sdk().root == tmp_path / "base/lib/dotnet"
