"""What a newcomer gets wrong, across the commands."""

import os
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import psutil
import pytest

from marine_agents.runs import RunFolder
from training_helpers import tiny_pond, written

SAMPLES = Path(__file__).parents[1] / "scenarios" / "samples"


@pytest.fixture(autouse=True)
def scratch(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copy(SAMPLES / "cadastre.csv", "ais.csv")
    shutil.copy(SAMPLES / "strait.yaml", "strait.yaml")
    written(tmp_path / "tiny.yaml", tiny_pond())
    Path("cut.onnx").write_bytes(b"\x08")
    Path("scores.json").write_text('{"summary": {}, "episodes": []}')


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("train tiny.yaml --scenario strait.yaml --set obship_count=3", "generated suites only"),
        ("train tiny.yaml --scenario paper --set layout=0", "sets this already"),
        ("evaluate vo --scenario paper --set layout=0", "sets this already"),
        ("train tiny.yaml --set reef_count=3 --set reef-count=4", "given twice"),
        ("train tiny.yaml --set reef_count=nan", "a name and a number"),
        ("train tiny.yaml --initialize-from results/first", "such as first"),
        ("train tiny.yaml --results-dir ais.csv", "ais.csv is a file"),
        ("export cut.onnx", "Name a run folder"),
        ("evaluate vo --scenario imazu --json out --tables out", "two outputs"),
        ("evaluate vo --scenario crowded --episodes 100001", "1 to 100,000"),
        ("evaluate vo --scenario .", "scores.json: this holds an evaluation's results"),
        ("passes ais.csv --csv ais.csv/passes.csv", "ais.csv is a file"),
        ("scenario imazu --out ais.csv/folder", "ais.csv is a file"),
    ],
)
def test_a_mistake_is_named_and_nothing_is_written(marine, line, message):
    before = set(Path().iterdir())
    outcome = marine(*shlex.split(line))
    assert (outcome.code, set(Path().iterdir())) == (2, before)
    assert message in outcome.err


@pytest.mark.parametrize("line", ["evaluate vo --scenario imazu --json new/scores.json", "train tiny.yaml"])
def test_a_read_only_folder_is_refused_before_any_work(marine, monkeypatch, tmp_path, line):
    access = os.access  # permissions do not bind root, as whom CI may run
    monkeypatch.setattr(os, "access", lambda path, mode: Path(path).resolve() != tmp_path and access(path, mode))
    outcome = marine(*line.split())
    assert (outcome.code, outcome.out) == (2, "")
    assert "read-only" in outcome.err


def test_training_on_a_file_goes_on_with_that_file(marine):
    assert marine("train", "tiny.yaml", "--scenario", "strait.yaml", "--max-steps", 64).code == 0
    assert "Trained to step 128" in marine("train", "tiny.yaml", "--resume", "--max-steps", 128).out
    assert "strait.yaml" in RunFolder(Path("results/tiny")).record.read_text()


def test_score_says_which_safe_distance_it_took(marine):
    marine("evaluate", "vo", "--scenario", "paper", "--episodes", 1, "--tracks", "tracks.csv")
    assert "safe distance of 500 m" in marine("score", "tracks.csv").out


@pytest.mark.skipif(sys.platform != "linux", reason="needs ulimit -v")
@pytest.mark.parametrize(("kilobytes", "code"), [(6_000_000, 0), (2_500_000, 1)])
def test_a_cap_on_addresses_is_met_or_named(kilobytes, code):
    command = f"{shlex.quote(sys.executable)} -m marine_agents evaluate vo --scenario paper --episodes 1"
    few_threads = {**os.environ, "OPENBLAS_NUM_THREADS": "1"}
    done = subprocess.run(
        f"ulimit -v {kilobytes}; {command}", shell=True, capture_output=True, text=True, env=few_threads
    )
    assert done.returncode == code
    assert "Traceback" not in done.stderr
    assert ("ulimit -v" in done.stderr) == bool(code)


@pytest.mark.skipif(sys.platform != "linux", reason="needs ulimit -v")
def test_addresses_already_in_use_count_against_a_cap(marine, monkeypatch):
    monkeypatch.setattr("resource.getrlimit", lambda _: (psutil.Process().memory_info().vms + (20 << 20), -1))
    outcome = marine("train", "tiny.yaml", "--set", "chart_pixels=260")
    assert outcome.code == 2
    assert "GiB of memory" in outcome.err
