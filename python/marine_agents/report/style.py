"""The look that all figures share, and how they are saved."""

from contextlib import AbstractContextManager
from pathlib import Path

import matplotlib
from matplotlib.figure import Figure

from marine_agents.files import replacing
from marine_agents.report.outputs import check_suffixes
from marine_agents.report.palette import GRID, INK, PILOT_COLOURS

PNG_DPI = 200


def paper_style() -> AbstractContextManager[None]:
    """Draw and save inside this. Users' text stays text: a `$` starts no formula."""
    return matplotlib.rc_context(
        {
            "font.size": 8,
            "axes.titlesize": 8.5,
            "axes.edgecolor": INK,
            "axes.linewidth": 0.6,
            "axes.grid": True,
            "axes.axisbelow": True,
            "axes.prop_cycle": f"cycler(color={list(PILOT_COLOURS)})",
            "grid.color": GRID,
            "grid.linewidth": 0.5,
            "xtick.labelsize": 7,
            "ytick.labelsize": 7,
            "xtick.major.size": 2,
            "ytick.major.size": 2,
            "xtick.major.width": 0.6,
            "ytick.major.width": 0.6,
            "lines.linewidth": 1.2,
            "legend.frameon": False,
            "text.parse_math": False,
            "text.usetex": False,
            "pdf.fonttype": 42,  # publishers refuse Type 3 fonts
            "svg.hashsalt": "marine-agents",
        }
    )


def save_figure(figure: Figure, path: Path) -> None:
    """Leaves the date out, so that the same data gives the same file."""
    check_suffixes(plot=path)
    undated = {".pdf": {"CreationDate": None}, ".svg": {"Date": None}}.get(path.suffix.lower())
    with replacing(path) as partial:
        figure.savefig(partial, dpi=PNG_DPI, metadata=undated)
