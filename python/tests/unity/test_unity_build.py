"""The editor here is the harness, which runs the real Editor/ code on the test doubles."""

import json
import os
import shlex
import sys

import pytest

from marine_agents.unity import editor
from marine_agents.unity.editor import editor_version, find_editor

LINUX_PROGRAM = "Editor/Unity"

needs_shell = pytest.mark.skipif(os.name == "nt", reason="the editor's double is a shell script")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """A Linux machine with no editor."""
    monkeypatch.setattr(sys, "platform", "linux")
    monkeypatch.setattr(editor.Path, "home", lambda: tmp_path)
    monkeypatch.setattr(editor, "user_config_path", lambda name, **_: tmp_path / name)
    monkeypatch.delenv("UNITY_EDITOR", raising=False)
    return tmp_path


def install(folder, version, program=LINUX_PROGRAM, script=""):
    path = folder / version / program
    path.parent.mkdir(parents=True)
    path.write_text(f"#!/bin/sh\n{script}\n")
    path.chmod(0o755)
    return path


def choose_hub_folder(home, text):
    (home / "UnityHub").mkdir()
    (home / "UnityHub" / "secondaryInstallPath.json").write_text(text)


@pytest.fixture
def unity(home, harness):
    return install(home / "Unity/Hub/Editor", editor_version(), script=f'exec {shlex.join(harness)} "$@"')


def test_the_projects_version_comes_first_then_its_newest_patch_and_never_another_release(home):
    hub = home / "Unity/Hub/Editor"
    for other in ("2022.3.60f1", "6000.0.74f1", "6000.4.0f1", "6000.30.1f1", "notes"):
        install(hub, other)
    assert find_editor() is None

    install(hub, "6000.3.9f1")
    newest = install(hub, "6000.3.100f1")
    assert find_editor() == newest

    own = install(hub, editor_version())
    assert find_editor() == own


@pytest.mark.parametrize(
    ("platform", "program"),
    [("linux", LINUX_PROGRAM), ("darwin", "Unity.app/Contents/MacOS/Unity"), ("win32", "Editor/Unity.exe")],
)
def test_it_looks_in_the_folder_chosen_in_unity_hub(home, monkeypatch, platform, program):
    choose_hub_folder(home, json.dumps(str(home / "big disk")))
    expected = install(home / "big disk", editor_version(), program)
    monkeypatch.setattr(sys, "platform", platform)

    assert find_editor() == expected


@pytest.mark.parametrize("text", ['""', "", "{", "[1]"])
def test_an_unset_or_damaged_hub_preference_is_passed_over(home, text):
    choose_hub_folder(home, text)

    assert editor.hub_folders() == [home / "Unity/Hub/Editor"]


def test_the_variable_may_name_any_editor_and_on_macos_its_bundle(home, monkeypatch):
    program = install(home, "6000.4.0f1", "Unity.app/Contents/MacOS/Unity")
    monkeypatch.setenv("UNITY_EDITOR", str(home / "6000.4.0f1/Unity.app"))

    assert find_editor() == program


def test_it_says_when_no_editor_is_found(marine, project):
    outcome = marine("unity-build", "--project", project)

    assert outcome.code == 1
    assert "No Unity editor was found" in outcome.err
    assert editor_version() in outcome.err


def test_a_wrong_editor_or_project_is_bad_input(marine, project, home):
    assert marine("unity-build", "--project", project, "--editor", home).code == 2
    assert marine("unity-build", "--project", home).code == 2


@needs_shell
@pytest.mark.parametrize(
    ("options", "system", "suffix"), [((), "linux", "x86_64"), (("--target", "Windows"), "windows", "exe")]
)
def test_it_builds_one_player_for_each_scene(marine, project, unity, options, system, suffix):
    outcome = marine("unity-build", "--project", project, *options)

    assert outcome.code == 0
    for name in ("Usv", "Auv"):
        player = project / "Builds" / system / name / f"{name}.{suffix}"
        assert player.read_text() == f"Assets/MarineAgents/Scenes/{name}.unity\n"
        assert f"Built {player}\n" in outcome.out


@needs_shell
def test_a_failed_build_gives_its_cause(marine, project, unity):
    no_module = marine("unity-build", "--project", project, "--target", "macos")
    (project / "Assets/MarineAgents/Scenes/Auv.unity").unlink()
    no_scene = marine("unity-build", "--project", project)

    assert (no_module.code, no_scene.code) == (1, 1)
    assert "Add that Build Support (Mono) module" in no_module.err
    assert "Auv.unity did not build" in no_scene.err


@needs_shell
def test_an_editor_that_builds_nothing_fails_even_after_a_good_build(marine, project, unity, home):
    assert marine("unity-build", "--project", project).code == 0
    busy = install(home, "busy", script="echo Another Unity instance is running with this project open.")

    outcome = marine("unity-build", "--project", project, "--editor", busy)

    assert outcome.code == 1
    assert "Another Unity instance" in outcome.err
