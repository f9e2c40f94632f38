"""Gathers the subcommands, and turns expected failures into messages."""

import importlib
import pkgutil
import sys

import typer

from marine_agents.cli import commands
from marine_agents.errors import Fault, InputError


def _about() -> None:
    """Teach marine vehicles to steer, and show how well they do."""


def main(arguments: list[str] | None = None) -> None:
    arguments = sys.argv[1:] if arguments is None else arguments
    modules = {module.name.replace("_", "-"): module.name for module in pkgutil.iter_modules(commands.__path__)}
    app = typer.Typer(
        callback=_about,
        add_completion=False,
        context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 120},
        no_args_is_help=True,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
    )
    for name in [name for name in arguments[:1] if name in modules] or modules:
        app.command(name)(importlib.import_module(f"{commands.__name__}.{modules[name]}").command)
    try:
        app(arguments, prog_name="marine")
    except (InputError, Fault) as error:
        print(f"marine: {error}", file=sys.stderr)
        sys.exit(error.exit_code)
    except OSError as error:
        print(f"marine: {error}", file=sys.stderr)
        sys.exit(Fault.exit_code)
    except MemoryError:
        print("marine: out of memory. Ask for fewer episodes or worlds, or allow the process more.", file=sys.stderr)
        sys.exit(Fault.exit_code)
