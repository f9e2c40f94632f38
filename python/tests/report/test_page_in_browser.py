import io
import os
import re
import shutil
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image

from marine_agents.report import write_report
from report_samples import DURATION_S, episode, evaluation, log

MARKUP = """</script><img src=x onerror="document.title='ran'"><b id=injected>&amp; {{ 7 * 7 }} <!--"""
FLAGS = ["--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking", "--disable-sync"]


@pytest.fixture(scope="module")
def browser():
    playwright = pytest.importorskip("playwright.sync_api")
    found = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)
    if found is None:
        pytest.skip("needs Chromium on PATH")
    root = hasattr(os, "geteuid") and os.geteuid() == 0
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(
            executable_path=found, args=[*FLAGS, "--disable-component-update"], chromium_sandbox=not root
        )


@pytest.fixture
def show(browser, tmp_path):
    """Opens a report. Any script error, blocked content or request beyond the file fails the test."""
    page = browser.new_page()
    problems = []
    page.on("pageerror", lambda error: problems.append(str(error)))
    page.on("console", lambda message: problems.append(message.text))
    page.on("request", lambda request: request.url.startswith(("file:", "data:")) or problems.append(request.url))

    def open_report(*evaluations):
        write_report(evaluations, tmp_path / "report.html")
        page.goto((tmp_path / "report.html").as_uri())
        return page

    yield open_report
    page.close()
    assert problems == []


def scrub(page, time_s):
    page.locator("#time").fill(f"{time_s:g}")


def place(page, selector):
    return np.array(re.findall(r"[-\d.e]+(?=[ )])", page.get_attribute(selector, "transform")), dtype=float)


def chart_red(page):
    return Image.open(io.BytesIO(page.locator("#chart img").screenshot())).convert("RGB").getpixel((50, 50))[0]


def test_scrubbing_moves_the_ships_and_the_chart(show):
    page = show(evaluation(episode(headings=(180,), swerve_m=1_852)))
    own, target = "#map .ship.own", '#map .ship[data-ship="1"]'
    assert place(page, own)[1] > 200 > -200 > place(page, target)[1]  # north is up
    assert chart_red(page) == 0

    scrub(page, DURATION_S / 2)

    safe_distance = float(page.get_attribute("#map .ring", "r"))
    assert (place(page, own) - place(page, target)) / safe_distance == pytest.approx([2, 0], abs=0.02)
    assert chart_red(page) == pytest.approx(127, abs=2)
    assert page.inner_text("#clock") == "30:00 / 1:00:00"
    assert "1,852 m to port" in page.inner_text("#encounters tr.running")


def test_play_pause_zoom_and_the_jump_to_an_encounter(show):
    page = show(evaluation(episode()))
    page.click("#play")
    page.locator("#clock", has_not_text=re.compile("^0:00")).wait_for()
    page.click("#encounters tbody tr")
    assert (page.inner_text("#play"), page.input_value("#time")) == ("Play", "1800")

    before = float(page.get_attribute("#map .ring", "r"))
    page.locator("#zoom").fill("1")
    assert float(page.get_attribute("#map .ring", "r")) > 4 * before
    assert place(page, "#map .ship.own") == pytest.approx([0, 0])


def test_the_worst_episode_opens_and_each_pilot_has_its_verdicts(show):
    first = evaluation(episode("fine"), episode("bad", swerve_m=0, outcome="collided"), pilot="ours")
    page = show(first, evaluation(episode("fine"), episode("bad"), pilot="theirs"))
    assert page.locator("#episode option").all_inner_texts() == ["bad", "fine"]
    assert page.locator("#encounters .breach").count() == 2

    page.select_option("#pilot", "theirs")
    assert page.locator("#encounters .lawful").count() == 2
    assert page.locator("#map .ship.rival").count() == 1

    page.locator("#grid button").last.click()
    assert page.input_value("#episode") == "fine"


def test_users_text_stays_text(show):
    named = episode(MARKUP)
    named = replace(named, layout=replace(named.layout, ship_names=(MARKUP,) * 3))
    page = show(replace(evaluation(named, pilot=MARKUP), scenario=MARKUP))
    assert page.title() == page.inner_text("h1") == f"{MARKUP} on {MARKUP}"
    assert page.locator("#encounters td").first.inner_text() == f"1: {MARKUP}"
    assert page.locator("#episode option").text_content() == MARKUP
    assert page.locator("#injected, img[src=x]").count() == 0


def test_a_log_replays_with_no_goal_or_chart_and_with_gaps(show):
    sailed = log()
    sailed.ships[10:20, 1] = np.nan
    page = show(evaluation(sailed))
    shown = page.locator('#map .ship[data-ship="1"]:visible')
    counts = []
    for time_s in (0, 750, 1_500):
        scrub(page, time_s)
        counts.append(shown.count())
    assert counts == [1, 0, 1]
    assert not page.is_visible("#chart") and not page.is_visible("#no-chart")
    assert page.text_content("#map .goal") == ""
