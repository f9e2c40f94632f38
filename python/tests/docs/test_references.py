"""What the pages name exists."""

import re
from urllib.parse import unquote, urlsplit

import pytest

from doc_pages import PAGES, ROOT, Page, page
from marine_agents.sim import settings_table


def resolves(source, link):
    url = urlsplit(link)
    if url.scheme:
        return True
    target = source.path.parent / unquote(url.path) if url.path else source.path
    return target.exists() and (not url.fragment or url.fragment in Page(target).anchors)


@pytest.mark.parametrize("source", PAGES, ids=str)
def test_links_and_anchors_resolve(source):
    assert [link for link in source.links if not resolves(source, link)] == []


def test_the_readme_leads_to_every_page():
    readme, *others = PAGES
    linked = {urlsplit(link).path for link in readme.links}
    assert {f"docs/{other}" for other in others} - linked == set()


def test_make_targets_exist():
    targets = set(re.findall(r"^([a-z-]+):", (ROOT / "Makefile").read_text(), re.MULTILINE))
    code = "\n".join(line for source in PAGES for line in (*source.shell_lines, *source.inline_code))
    named = set(re.findall(r"(?:^|&& )make ([a-z-]+)", code, re.MULTILINE))
    assert "demo" in named
    assert named - targets == set()


@pytest.mark.parametrize(("behavior", "name"), [("Usv", "surface.md"), ("Auv", "underwater.md")])
def test_every_setting_is_listed_with_its_default(behavior, name):
    listed = {row["Setting"].strip("`"): float(row["Default"].replace(",", "")) for row in page(name).rows("Setting")}
    assert listed == {setting.name: setting.default for setting in settings_table(behavior).values()}
