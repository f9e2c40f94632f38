"""The pages' examples run as they stand."""

import functools
import importlib
import shlex
import shutil
from pathlib import Path

import pytest

from doc_pages import PAGES, ROOT, page
from marine_agents.studies.plan import plan
from marine_agents.studies.study_file import read_study
from marine_agents.training import train
from marine_agents.unity.project import ASSETS

TESTS = ROOT / "python" / "tests"
PYTHON_BLOCKS = {
    f"{source}-{number}": block for source in PAGES for number, block in enumerate(source.blocks("python"), 1)
}
SHRINKING = {"train": ["--max-steps", "1", "--threads", "1"], "evaluate": ["--episodes", "2"]}


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("name", PYTHON_BLOCKS)
def test_a_python_block_runs(name):
    names = {"__name__": "example"}
    exec(compile(PYTHON_BLOCKS[name], name, "exec"), names)
    assert set(names) > {"__name__", "__builtins__"}


def commands(source):
    """The arguments of each `marine` line."""
    lines = [shlex.split(line, comments=True) for line in source.shell_lines if "marine " in line]
    return [words[1:] for words in lines if words and Path(words[0]).name == "marine"]


def can_run_here(arguments):
    """Unity, a scheduler and a whole study are out of reach, and `doctor` judges the machine."""
    return arguments[0] not in ("sweep", "unity-build", "doctor") and not {"--editor", "--env"} & set(arguments)


@pytest.fixture(scope="module")
def trained(tmp_path_factory):
    results = tmp_path_factory.mktemp("results")
    return functools.cache(lambda name: train(name, results_dir=results, max_steps=1, threads=1, quiet=True).folder)


def supply(name, trained):
    """Makes a file that a page takes its reader to have."""
    if name in ("results/usv_pond", "results/auv_aerdpg"):
        shutil.copytree(trained(Path(name).name), name)
    elif name == "harbour.csv":
        shutil.copy(TESTS / "scenarios" / "samples" / "cadastre.csv", name)
    elif name == "trial.csv":
        tracks = (TESTS / "evaluation" / "samples" / "head_on.csv").read_text()
        rows = [line.split(",") for line in tracks.splitlines()]
        Path(name).write_text("\n".join(",".join([*r[:2], {"0": "Otter"}.get(r[2], r[2]), *r[3:]]) for r in rows))
    elif name == "strait.yaml":
        Path(name).write_text(page("scenarios.md").blocks("yaml")[0])


def spare_project():
    for part in ("Scenes", "Models"):
        shutil.copytree(ROOT / "UnityProject" / ASSETS / part, "UnityProject" / ASSETS / part, dirs_exist_ok=True)
    return "UnityProject"


def only_parse(arguments, marine, monkeypatch):
    module = importlib.import_module(f"marine_agents.cli.commands.{arguments[0].replace('-', '_')}")
    with monkeypatch.context() as patch:
        patch.setattr(module, "command", functools.wraps(module.command)(lambda **_: None))
        return marine(*arguments)


@pytest.mark.parametrize("source", list(filter(commands, PAGES)), ids=str)
def test_a_pages_commands_run_in_order(source, marine, monkeypatch, trained):
    for arguments in commands(source):
        if can_run_here(arguments):
            for word in arguments:
                if not Path(word).exists():
                    supply(word, trained)
            project = ["--project", spare_project()] if "--to-unity" in arguments else []
            outcome = marine(*arguments, *SHRINKING.get(arguments[0], []), *project)
        else:
            outcome = only_parse(arguments, marine, monkeypatch)
        assert outcome.code == 0, f"marine {shlex.join(arguments)}\n{outcome.err}"


def test_a_command_that_is_only_parsed_can_still_fail(marine, monkeypatch):
    assert only_parse(["sweep", "pond-reward", "--no-such-option"], marine, monkeypatch).code == 2


def test_the_example_study_plans_its_runs():
    path = Path("my-study.yaml")
    path.write_text(page("studies.md").blocks("yaml")[0])
    assert len(plan(read_study(path), path)) == 20


def test_the_example_pilot_steers(marine):
    Path("mine.py").write_text(page("evaluation.md").blocks("python")[0])
    assert marine("evaluate", "mine.py:steer", "--scenario", "imazu", "--episodes", 1).code == 0
