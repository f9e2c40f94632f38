import os
import shutil
import socket
import subprocess
import sys
import threading
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import pandas as pd
import psutil
import pytest
from distributed import Client

from marine_agents.report import study as study_report
from marine_agents.studies import cluster, worker
from marine_agents.studies.jobs import Job
from marine_agents.studies.store import Store
from stand_in.checks import is_gone, wait_for
from study_samples import HERE, TINY, study_file

SWAY = "auv-track.mean_error_m.sway"


@pytest.fixture
def notes(tmp_path, monkeypatch):
    """Runs are made by the stand-in, which leaves its notes here. Figures are not saved."""
    folder = tmp_path / "notes"
    folder.mkdir()
    monkeypatch.setattr(worker, "COMMAND", (sys.executable, "-S", HERE / "stand_in_run.py", folder))
    monkeypatch.setattr(study_report, "save_figure", lambda *_: None)
    return folder


@pytest.fixture
def sweep(marine, tmp_path):
    return lambda *options, **changes: marine(
        "sweep", study_file(tmp_path, **changes), "--results-dir", tmp_path / "out", *options
    )


def begun(notes):
    return Counter(path.name.removeprefix("began-").rpartition("-")[0] for path in notes.glob("began-*"))


def test_a_failed_run_spares_the_others_and_alone_is_run_again(sweep, notes, tmp_path):
    (notes / "fail-ddpg").touch()
    code, out, err = sweep()
    assert (code, "2 of 4 runs failed" in err) == (1, True)
    assert "ddpg, seed 1: FAILED: The loss is not finite." in out and "[4/4]" in out
    assert pd.read_csv(tmp_path / "out/tiny/runs.csv")["variant"].tolist() == ["aerdpg"] * 2

    (notes / "fail-ddpg").unlink()
    assert sweep(seeds=3).code == 0
    assert begun(notes) == {"ddpg-1": 2, "ddpg-2": 2, "ddpg-3": 1, "aerdpg-1": 1, "aerdpg-2": 1, "aerdpg-3": 1}
    folder = tmp_path / "out/tiny"
    assert pd.read_csv(folder / "runs.csv")[SWAY].tolist() == [1, 2, 3, 11, 12, 13]
    summary = pd.read_csv(folder / "summary.csv").set_index(["variant", "figure"])
    assert summary.loc[("aerdpg", SWAY), ["mean", "difference"]].tolist() == [12, 10]
    assert len(pd.read_csv(folder / "curves.csv")) == 6 * 200
    assert (folder / "runs/ddpg/seed-3/Auv.onnx").read_bytes() == b"\xff\x00"

    code, out, _ = sweep(seeds=3, figures=[SWAY, "nonsense"], milestones={"late": {"curve": "Typo", "above": 0}})
    assert (code, begun(notes).total()) == (0, 8)
    assert "No run has Typo, nonsense." in out


def test_results_are_replaced_only_with_force(sweep, notes, tmp_path):
    assert sweep(seeds=1).code == 0
    changed = {**TINY["variants"], "ddpg": {"max_steps": 9_999}}
    code, _, err = sweep(seeds=1, variants=changed)
    assert (code, "made with other settings, such as ddpg, seed 1" in err) == (2, True)
    assert sweep("--force", seeds=1, variants=changed).code == 0
    assert begun(notes) == {"ddpg-1": 2, "aerdpg-1": 1}

    with Store(tmp_path / "out/tiny").locked():
        assert "in use by another sweep" in sweep(seeds=1).err
    shutil.rmtree(tmp_path / "out/tiny/runs")  # as in a fresh clone
    code, _, err = sweep(seeds=1)
    assert (code, "pass --force to replace them" in err) == (2, True)


def test_the_local_cluster_is_private_and_its_runs_end_when_cancelled(notes):
    def listening():
        return {each.laddr for each in psutil.Process().net_connections() if each.status == psutil.CONN_LISTEN}

    (notes / "hang-slow").touch()
    before = listening()
    with cluster.connect(None, 1) as client:
        assert {address.ip for address in listening() - before} == {"127.0.0.1"}
        assert client.scheduler.address.startswith("tls://127.0.0.1:")
        future = client.submit(worker.run_job, Job(variant="slow", seed=1, config={}, trials=[]).model_dump_json())
        [note] = wait_for(lambda: list(notes.glob("began-*")))
        run = psutil.Process(int(note.name.rpartition("-")[2]))
        future.cancel()
        assert wait_for(lambda: is_gone(run.pid))


def test_an_absent_or_malformed_scheduler_is_named(sweep, monkeypatch):
    monkeypatch.setattr(cluster, "_CONNECT_SECONDS", 0.2)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        code, _, err = sweep("--scheduler", f"127.0.0.1:{deaf.getsockname()[1]}")
    assert (code, "No Dask scheduler answers" in err) == (1, True)
    for address in ("", "tcp://127.0.0.1", "tcp://127.0.0.1:port", "ftp://127.0.0.1:1"):
        code, _, err = sweep("--scheduler", address)
        assert (code, "is not an address" in err) == (2, True)


@pytest.fixture
def dask_processes(tmp_path):
    """A scheduler and two workers on loopback, each with a folder of its own."""
    processes = []

    def start(name, module, *arguments):
        (tmp_path / name).mkdir()
        private = dict.fromkeys(("TMPDIR", "TEMP"), str(tmp_path / name))
        shared = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
        command = [sys.executable, "-m", f"distributed.cli.{module}", *shared, *arguments]
        command += ["--scheduler-file", tmp_path / "scheduler.json"]
        settings = {**os.environ, **private, "DASK_DISTRIBUTED__WORKER__PROFILE__ENABLED": "False"}
        processes.append(subprocess.Popen(command, cwd=tmp_path / name, env=settings))

    try:
        start("scheduler", "dask_scheduler", "--port", "0")
        for name in ("first", "second"):
            start(name, "dask_worker", "--nthreads", "1", "--no-nanny")
        with Client(scheduler_file=tmp_path / "scheduler.json", timeout=240, set_as_default=False) as client:
            client.wait_for_workers(2, timeout=240)
            address = client.scheduler.address
        yield address, processes[1:]
    finally:
        for process in processes:
            process.kill()
            process.wait()


def test_real_runs_come_back_exactly_once_though_a_worker_is_killed(sweep, dask_processes, tmp_path):
    address, (victim, _) = dask_processes

    over = threading.Event()

    def kill_in_mid_run():
        wait_for(lambda: over.is_set() or list((tmp_path / "first").glob("marine-run-*/run")))
        orphans = psutil.Process(victim.pid).children()
        victim.kill()
        return orphans

    with ThreadPoolExecutor() as pool:
        killing = pool.submit(kill_in_mid_run)
        try:
            code, out, err = sweep("--scheduler", address, seeds=3, variants={"aerdpg": None})
        finally:
            over.set()

    assert code == 0, out + err
    assert [out.count(f"aerdpg, seed {seed}: finished") for seed in (1, 2, 3)] == [1, 1, 1]
    runs = pd.read_csv(tmp_path / "out/tiny/runs.csv")
    assert runs[["variant", "seed"]].to_numpy().tolist() == [["aerdpg", 1], ["aerdpg", 2], ["aerdpg", 3]]
    assert runs[SWAY].nunique() == runs["final_return"].nunique() == runs["final_return_variance"].nunique() == 3
    assert len(list((tmp_path / "out/tiny").glob("runs/aerdpg/*/Auv.onnx"))) == 3
    assert killing.result() and all(is_gone(orphan.pid) for orphan in killing.result())
    assert wait_for(lambda: not list(tmp_path.glob("*/marine-run-*")))
