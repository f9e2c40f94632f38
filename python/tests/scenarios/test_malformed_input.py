"""Whatever a file holds, it gives a scenario that the Sim takes, or a message that names the file."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from marine_agents.errors import InputError
from marine_agents.scenarios import ScenarioOptions, load_scenarios
from marine_agents.sim import Worlds

ODD_VALUES = (
    *("", "0", "-1", "95", "180", "1e-300", "1e308", "1e999", "9" * 400, "NaN", ".nan", "null", "true", "[]", "{}"),
    *("[[]]", '"', '"x"', '"\\ud800"', "\0", "\n", ",", ":", "é", "2024-02-30", "[" * 40, "*a", "!!python/name:x"),
)
edits = st.lists(st.tuples(st.integers(0, 10_000), st.sampled_from(ODD_VALUES)), min_size=1, max_size=2)
cuts = st.sampled_from([1, 1, 1, 1, 1, 1, 0.9, 0.5, 0.1])


@pytest.fixture(scope="module")
def worlds():
    with Worlds("Usv", 1, auto_reset=False) as made:
        yield made


@pytest.mark.parametrize(
    "sample", ["strait.yaml", "situation.json", "version-1.txt", "islands.geojson", "cadastre.csv", "danish.csv"]
)
@settings(max_examples=100)
@given(edits=edits, cut=cuts)
def test_no_reader_crashes(samples, tmp_path_factory, worlds, sample, edits, cut):
    text = (samples / sample).read_text()
    for place, value in edits:
        words = list(re.finditer(r'"[^"]*"|[\w.\-]+', text))
        word = words[place % len(words)]
        text = text[: word.start()] + value + text[word.end() :]
    path = tmp_path_factory.mktemp("malformed") / sample
    path.write_bytes(text[: int(cut * len(text))].encode())
    source, options = path, ScenarioOptions(passes=1 if path.suffix == ".csv" else None)
    if path.suffix == ".geojson":
        source, options = samples / "strait.yaml", ScenarioOptions(shore=path)
    try:
        (scenario,) = load_scenarios(source, options)
    except InputError as error:
        assert sample in str(error)
    else:
        worlds.start(0, 0, scenario.to_text())
        assert not worlds.ending[0]
