"""The manual's pages, parsed."""

import re
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from markdown_it import MarkdownIt

ROOT = Path(__file__).resolve().parents[3]


@dataclass
class Page:
    path: Path

    def __str__(self):
        return self.path.name

    @cached_property
    def _tokens(self):
        return MarkdownIt("commonmark").enable("table").parse(self.path.read_text(encoding="utf-8"))

    @property
    def _spans(self):
        return [span for token in self._tokens for span in token.children or []]

    def blocks(self, language):
        return [token.content for token in self._tokens if token.type == "fence" and token.info == language]

    @property
    def shell_lines(self):
        return [line.strip() for block in self.blocks("sh") for line in block.replace("\\\n", " ").splitlines()]

    @property
    def inline_code(self):
        return [span.content for span in self._spans if span.type == "code_inline"]

    @property
    def links(self):
        return [target for span in self._spans if (target := span.attrs.get("href") or span.attrs.get("src"))]

    @property
    def anchors(self):
        """As GitHub makes them from the headings."""
        titles = [self._tokens[at + 1].content for at, token in enumerate(self._tokens) if token.type == "heading_open"]
        return {re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles}

    def rows(self, first_header):
        """The rows, by header, of the tables whose first column is so headed."""
        tables = []
        for at, token in enumerate(self._tokens):
            if token.type == "table_open":
                tables.append([])
            elif token.type == "tr_open":
                tables[-1].append([])
            elif token.type in ("th_open", "td_open"):
                tables[-1][-1].append(self._tokens[at + 1].content)
        return [dict(zip(head, row, strict=True)) for head, *rows in tables if head[0] == first_header for row in rows]


def page(name):
    return Page(ROOT / "docs" / name)


PAGES = [Page(path) for path in (ROOT / "README.md", *sorted(ROOT.glob("docs/*.md")))]
