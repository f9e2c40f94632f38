"""marine doctor"""

import typer


def command() -> None:
    """Check the installation, and say how to mend what is wrong."""
    from marine_agents.training.diagnosis import Status, diagnose

    failed = False
    for name, status, text in diagnose():
        print(f"{status.value:<5} {name:<12} {text}", flush=True)
        failed |= status is Status.FAILED
    raise typer.Exit(int(failed))
