"""marine sweep"""

from pathlib import Path
from typing import Annotated

import typer


def command(
    study: Annotated[str, typer.Argument(help="A study file, or a shipped study's name, such as pond-encoders.")],
    scheduler: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="A running Dask scheduler. By default, this machine.")
    ] = None,
    workers: Annotated[
        int | None, typer.Option(min=1, max=1_024, help="Runs at a time on this machine. By default, one a core.")
    ] = None,
    results_dir: Annotated[Path, typer.Option(help="Results go to a folder in it, named as the study is.")] = Path(
        "results/studies"
    ),
    force: Annotated[bool, typer.Option("--force", help="Replace results made with other settings.")] = False,
    redraw: Annotated[
        bool, typer.Option("--redraw", help="Only draw again from stored tables. STUDY may be a folder of results.")
    ] = False,
) -> None:
    """Train and evaluate each variant of a study on each seed. Run it again to go on after a stop."""
    if redraw:
        from marine_agents.report.study import write_study
        from marine_agents.studies.outcome import outcome_folders

        name = Path(study).stem if Path(study).is_file() else study
        for folder in outcome_folders(Path(study) if Path(study).is_dir() else results_dir / name):
            print(f"Wrote {write_study(folder)}")
    else:
        _sweep(study, scheduler, workers, results_dir, force)


def _sweep(name: str, scheduler: str | None, workers: int | None, results_dir: Path, force: bool) -> None:
    from marine_agents.errors import Fault
    from marine_agents.report.study import write_study
    from marine_agents.studies.cluster import check_cluster, connect
    from marine_agents.studies.outcome import refuse_losing_outcome, write_outcome
    from marine_agents.studies.plan import plan
    from marine_agents.studies.store import Store
    from marine_agents.studies.study_file import find_study, read_study
    from marine_agents.studies.sweep import run_jobs

    check_cluster(scheduler, workers)
    path = find_study(name)
    study = read_study(path)
    jobs = plan(study, path)
    store = Store(results_dir / path.stem)
    failed = []
    with store.locked():
        refuse_losing_outcome(store, force)
        waiting = store.unfinished(jobs, force)
        print(f"{path.stem}: {len(jobs) - len(waiting):,} of {len(jobs):,} runs are finished.", flush=True)
        try:
            if waiting:
                with connect(scheduler, workers) as client:
                    failed = run_jobs(client, waiting, store, finished_before=len(jobs) - len(waiting))
        finally:
            if (missing := write_outcome(study, jobs, store)) is not None:
                print(f"Wrote {write_study(store.folder)}")
                if missing:
                    print(f"No run has {', '.join(missing)}. Correct the names in {path}, and run this again.")
    if failed:
        raise Fault(f"{len(failed):,} of {len(jobs):,} runs failed. The same command tries those again.")
