import copy
import re
from contextlib import suppress
from functools import reduce

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from marine_agents.errors import InputError
from marine_agents.resources import resource
from marine_agents.training import check_config, read_config
from marine_agents.training.config import build_options
from training_helpers import curriculum, tiny_pond, written

USV = "behaviors.Usv"
UNIFORM = {"sampler_type": "uniform", "sampler_parameters": {"min_value": 36, "max_value": 44}}
WRONG = [
    ("behaviours", {}, "Did you mean behaviors"),
    ("behaviors", {"Boat": {}}, "Usv and Auv"),
    (f"{USV}.trainer_type", "pnod", "trainer_type must be one of"),
    (f"{USV}.hyperparameters.lamda", 0.9, "hyperparameters.lamda is not a setting. Did you mean lambd"),
    (f"{USV}.network_settings.hiden_units", 8, "Did you mean hidden_units"),
    (f"{USV}.reward_signals.rnd.network_settings.layers", 2, "rnd.network_settings.layers"),
    (f"{USV}.network_settings.normalize", "false", "normalize must be true or false, without quotes"),
    (f"{USV}.network_settings.hidden_units", 10**9, "hidden_units must be from 1 to 2,048"),
    (f"{USV}.reward_signals.extrinsic.gamma", 1.5, "gamma must be from 0 to 1"),
    (f"{USV}.hyperparameters.learning_rate", float("nan"), "learning_rate must be from"),
    (f"{USV}.hyperparameters.intrinsic_weight", -1, "intrinsic_weight must be from 0"),
    (f"{USV}.hyperparameters.batch_size", 12.5, "whole number"),
    (f"{USV}.hyperparameters.batch_size", 128, "must not exceed buffer_size"),
    (f"{USV}.hyperparameters.buffer_size", 10**8, "Lower hyperparameters.buffer_size"),
    (f"{USV}.max_steps", "1,000", "max_steps must be a number"),
    (f"{USV}.network_settings.memory", {"sequence_length": 8}, "memory is not supported"),
    (f"{USV}.reward_signals.curiosity", {}, "curiosity is not supported"),
    (f"{USV}.self_play", {}, "self_play is not supported"),
    (f"{USV}.threaded", True, "threaded is not supported"),
    ("torch_settings", {"device": "gpu"}, "torch_settings.device"),
    ("env_settings.num_areas", 0, "num_areas must be from 1"),
    ("environment_parameters.obship_cont", 3, "Did you mean 'obship_count'"),
    ("environment_parameters.obship_count", curriculum(1, -1), "obship_count must be from"),
    ("environment_parameters.chart_pixels", curriculum(36, 44), "no curriculum"),
    ("environment_parameters.chart_pixels", UNIFORM, "no sampler"),
    ("environment_parameters.reef_count", {**UNIFORM, "sampler_parameters": {"min": 1}}, "sampler_parameters.min"),
]


def changed(config, path, value):
    *blocks, key = path.split(".") if isinstance(path, str) else path
    config = copy.deepcopy(config)
    reduce(lambda block, name: block[name], blocks, config)[key] = value
    return config


@pytest.mark.parametrize(("path", "value", "named"), WRONG, ids=[case[2] for case in WRONG])
def test_a_wrong_setting_is_refused_by_name_before_any_work(marine, tmp_path, path, value, named):
    config = written(tmp_path / "wrong.yaml", changed(tiny_pond(), path, value))
    outcome = marine("train", config, "--results-dir", tmp_path / "results")
    assert outcome.code == 2
    assert named in outcome.err
    assert "wrong.yaml" in outcome.err
    assert not (tmp_path / "results").exists()


@pytest.mark.parametrize(
    ("arguments", "named"),
    [
        ("--resume", "no run"),
        ("--resume --force", "Leave out --force"),
        ("--initialize-from absent", "no such checkpoint"),
        ("--run-id ../out", "cannot be a run id"),
        ("--set obship_count", "a name and a number"),
        ("--set obships=3", "--set: 'obships'"),
        ("--seed -4", "--seed"),
        ("--max-steps 0", "--max-steps"),
        ("--threads 0", "--threads"),
        ("--num-envs 2", "--num-envs"),
        ("--vessel otter", "need --scenario"),
        ("--scenario imazu --editor", "cannot be sent to Unity"),
        ("--scenario auv-step", "behavior Auv"),
    ],
)
def test_a_wrong_option_is_refused_before_any_work(marine, tmp_path, arguments, named):
    outcome = marine("train", "usv_pond", "--results-dir", tmp_path / "results", *arguments.split())
    assert (outcome.code, named in outcome.err) == (2, True)
    assert not (tmp_path / "results").exists()


@pytest.mark.parametrize("path", sorted(resource("trainer_configs").glob("*.yaml")), ids=lambda path: path.stem)
def test_shipped_configs_pass_and_mean_the_same_to_mlagents_learn(path):
    check_config(path.stem)
    assert read_config(yaml.safe_load(path.read_text())) == read_config(path)


def test_the_papers_config_has_its_tables():
    usv = build_options(read_config("usv_pond_paper")).behaviors["Usv"].as_dict()
    hyper, network, rnd = usv["hyperparameters"], usv["network_settings"], usv["reward_signals"]["rnd"]
    assert [usv[name] for name in ("summary_freq", "time_horizon", "max_steps")] == [20_000, 5, 1_000_000]
    assert [hyper[name] for name in ("learning_rate", "batch_size", "buffer_size", "num_epoch")] == [3e-4, 32, 256, 3]
    assert [hyper[name] for name in ("beta", "epsilon", "lambd")] == [5e-3, 0.2, 0.95]
    assert {value for name, value in hyper.items() if name.endswith("schedule")} == {"linear"}
    assert [hyper["extrinsic_weight"], hyper["intrinsic_weight"]] == [1.5, 0.8]
    assert [network[name] for name in ("hidden_units", "num_layers", "normalize")] == [256, 3, True]
    assert [rnd[name] for name in ("strength", "gamma", "learning_rate")] == [1.0, 0.9, 3e-4]


def test_a_config_as_people_type_it_reads_the_same(tmp_path):
    clean = written(tmp_path / "clean.yaml", tiny_pond())
    typed = clean.read_text()
    for old, new in [
        ("pond", "POND"),
        ("max_steps: 256", "Max_Steps: 2.56e2"),
        ("0.9", "'0.9'"),
        ("shield: 0", "shield: off"),
    ]:
        typed = re.sub(re.escape(old), new, typed)
    (tmp_path / "typed.yaml").write_text("\ufeff" + typed.replace("\n", "\r\n"), encoding="utf-8")
    assert read_config(tmp_path / "typed.yaml") == read_config(clean)


def test_default_settings_apply_and_do_not_outlive_their_config():
    defaults = {"trainer_type": "pond", "hyperparameters": {"intrinsic_weight": 0.1}}
    options = build_options({"default_settings": defaults, "behaviors": {"Usv": {"hyperparameters": {"beta": 0.5}}}})
    hyper = options.behaviors["Usv"].hyperparameters
    assert (hyper.intrinsic_weight, hyper.beta) == (0.1, 0.5)
    assert build_options(tiny_pond()).behaviors["Usv"].hyperparameters.intrinsic_weight == 0.8


def paths(block, prefix=()):
    for key, value in block.items() if isinstance(block, dict) else enumerate(block):
        yield (*prefix, key)
        if isinstance(value, dict | list):
            yield from paths(value, (*prefix, key))


RANGES = {"sampler_type": "multirangeuniform", "sampler_parameters": {"intervals": [[1, 2]]}}
FULL = build_options(changed(tiny_pond(), "environment_parameters.reef_count", curriculum(RANGES, 4))).as_dict()
SCALARS = st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=4)
ANYTHING = (
    SCALARS | st.lists(SCALARS, max_size=2) | st.dictionaries(st.text(max_size=3) | st.integers(), SCALARS, max_size=2)
)


@settings(max_examples=300)
@given(st.sampled_from(list(paths(FULL))), ANYTHING)
def test_any_value_anywhere_is_refused_or_read_stably(path, value):
    config = changed(FULL, path, value)
    with suppress(InputError):
        check_config(config)
        assert repr(read_config(read_config(config))) == repr(read_config(config))
