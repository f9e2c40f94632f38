"""The shell of every report: one HTML file that needs no network, and in which users' text stays text."""

from __future__ import annotations

import base64
import hashlib
import io
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

import jinja2
from markupsafe import Markup

from marine_agents.files import write_text

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_TEMPLATES = Path(__file__).parent / "templates"


@dataclass(frozen=True)
class Cell:
    """A value in a table with small print under it, such as its interval."""

    text: str
    note: str = ""


class Section:
    def __init__(self, heading: str, *blocks: Markup) -> None:
        self.heading = heading
        self.blocks = blocks


@cache
def _environment() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(_TEMPLATES),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":"), "allow_nan": False}
    return environment


def render(template: str, **values: Any) -> Markup:
    return Markup(_environment().get_template(template).render(values))


def paragraph(text: str) -> Markup:
    return Markup("<p>{}</p>").format(text)


def table(header: Sequence[str], rows: Iterable[Sequence[str | Cell]]) -> Markup:
    """The first cell of a row names it."""
    cells = [[cell if isinstance(cell, Cell) else Cell(cell) for cell in row] for row in rows]
    return render("table.html", header=header, rows=cells)


def data_url(content: bytes, media_type: str) -> str:
    return f"data:{media_type};base64,{base64.b64encode(content).decode()}"


def figure(drawn: Figure, description: str) -> Markup:
    image = io.BytesIO()
    drawn.savefig(image, format="png", dpi=160)
    return Markup('<img class="figure" src="{}" alt="{}">').format(data_url(image.getvalue(), "image/png"), description)


def write_page(
    path: Path,
    title: str,
    subtitle: str,
    sections: Sequence[Section],
    scripts: Sequence[str] = (),
    data: Mapping[str, Any] | None = None,
) -> None:
    """`scripts` are files in templates/, which find `data` as JSON in the element #data."""
    script = "".join((_TEMPLATES / name).read_text(encoding="utf-8") for name in scripts)
    # The page's policy admits this script alone, and nothing from the network.
    script_hash = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    page = render(
        "page.html",
        title=title,
        subtitle=subtitle,
        sections=sections,
        script=Markup(script),
        script_hash=script_hash,
        data=data,
    )
    write_text(path, page)
