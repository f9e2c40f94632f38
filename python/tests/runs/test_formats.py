import json
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from marine_agents.errors import InputError
from marine_agents.runs import ModelSettings, RunRecord

SAMPLES = Path(__file__).parent / "samples"
TEXT = (SAMPLES / "Usv.settings.txt").read_text()


def test_the_stored_model_settings_load_and_are_written_the_same():
    settings = ModelSettings.from_text(TEXT)
    assert settings == ModelSettings("Usv", {"chart_pixels": 44, "max_order_deg": 22.5})
    assert settings.to_text() == TEXT
    assert ModelSettings.from_text(TEXT.replace("\n", " \r\n\r\n")) == settings


@pytest.mark.parametrize(
    ("text", "named"),
    [
        (TEXT.replace("model 1", "model 2"), "format 2"),
        (TEXT.replace("22.5", "22,5"), "max_order_deg"),
        (TEXT.replace("44", "nan"), "chart_pixels"),
        (TEXT + "chart_pixels 84", "line 5"),
        ("", "marine-model"),
    ],
)
def test_wrong_model_settings_are_refused_by_name(text, named):
    with pytest.raises(InputError, match=named):
        ModelSettings.from_text(text)


@given(st.integers(0, len(TEXT)), st.text(max_size=8))
def test_damaged_model_settings_are_refused_or_read_faithfully(position, noise):
    with suppress(InputError):
        settings = ModelSettings.from_text(TEXT[:position] + noise + TEXT[position + 2 :])
        assert ModelSettings.from_text(settings.to_text()) == settings


def test_the_stored_record_loads():
    record = RunRecord.read(SAMPLES / "run.json")
    assert (record.host, record.seed, record.parameters) == ("embedded", 7, {"obship_count": 3})


@pytest.mark.parametrize(("change", "named"), [({"format": 2}, "format 2"), ({"seed": "x"}, "not a run record")])
def test_a_newer_or_damaged_record_is_refused(tmp_path, change, named):
    (tmp_path / "run.json").write_text(json.dumps({**json.loads((SAMPLES / "run.json").read_text()), **change}))
    with pytest.raises(InputError, match=named):
        RunRecord.read(tmp_path / "run.json")
