import contextlib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from marine_agents.errors import InputError
from marine_agents.scenarios import load_cases
from marine_agents.studies.plan import merged, plan
from marine_agents.studies.study_file import find_study, read_study
from study_samples import TINY, study_file


def jobs_of(path):
    return plan(read_study(path), path)


@pytest.mark.parametrize(
    ("name", "variants"),
    [
        ("pond-encoders", 8),
        ("pond-random", 6),
        ("pond-rnd", 6),
        ("pond-reward", 4),
        ("pond-start", 2),
        ("aerdpg-replay", 9),
    ],
)
def test_each_shipped_study_has_five_seeds_of_distinct_variants(name, variants):
    jobs = jobs_of(find_study(name))
    assert len(jobs) == 5 * variants
    assert len({repr(job.config) for job in jobs}) == variants


def test_a_variant_overrides_its_condition_which_overrides_the_settings(tmp_path):
    path = study_file(
        tmp_path,
        seeds=[7],
        settings={"keep_checkpoints": 1, "time_horizon": 1, "summary_freq": 1},
        conditions={0.5: {"keep_checkpoints": 2, "time_horizon": 2, "evaluation_parameters": {"delay_steps": 1}}},
        variants={"a": {"keep_checkpoints": 3, "environment_parameters": {"episode_s": None}}},
    )
    [job] = jobs_of(path)
    trainer = job.config["behaviors"]["Auv"]
    assert (job.variant, job.seed) == ("a-0.5", 7)
    assert [trainer[key] for key in ("summary_freq", "time_horizon", "keep_checkpoints")] == [1, 2, 3]
    assert "episode_s" not in job.config["environment_parameters"]
    assert job.trials[0].parameters == {"delay_steps": 1}


def test_a_world_setting_is_replaced_whole():
    base, changes = ({"environment_parameters": {"x": value}} for value in ({"curriculum": []}, {"sampler_type": "u"}))
    assert merged(base, changes) == changes


def test_scenario_files_travel_in_the_job_and_count_in_its_fingerprint(tmp_path):
    fingerprints = set()
    for case in load_cases("imazu")[:2]:
        (tmp_path / "pass.txt").write_text(case.scenario.to_text(), encoding="utf-8")
        evaluate = {"scenarios": ["pass.txt"], "episodes": 3}
        path = study_file(tmp_path, config="usv_pond", settings={}, variants={"a": {}}, seeds=1, evaluate=evaluate)
        [job] = jobs_of(path)
        sent = [(each.seed, each.scenario.ships) for each in job.trials[0].cases()]
        assert sent == [(each.seed, each.scenario.ships) for each in load_cases(tmp_path / "pass.txt", episodes=3)]
        fingerprints.add(job.fingerprint)
    assert len(fingerprints) == 2


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"seed": 3}, "seed"),
        ({"seeds": [1, 1]}, "only once"),
        ({"seeds": 10**12}, "seeds"),
        ({"seeds": 6_000}, "limit of 10,000 runs"),
        ({"version": 2, "novelty": 1}, "has version 2"),
        ({"config": "absent"}, "absent: no such file"),
        ({"variants": {"../up": {}}}, "names a folder"),
        ({"variants": {"a": {}, "A": {}}}, "both named a"),
        ({"variants": {"a": {"hyperparameters": {"batch_sise": 8}}}}, "batch_sise"),
        ({"variants": {"a": {"reward_signals": {"rdn": None}}}}, "no rdn there to remove"),
        ({"variants": {"a": {"environment_parameters": {"episode_seconds": 8}}}}, "episode_seconds"),
        ({"variants": {"a": {"evaluation_parameters": {"delay_steps": -1}}}}, "delay_steps"),
        ({"evaluate": {"scenarios": "crowded"}}, "must train the one behavior"),
        ({"evaluate": {"scenarios": "nowhere"}}, "nowhere"),
    ],
)
def test_a_mistake_is_refused_by_name_before_any_work(marine, tmp_path, changes, message):
    code, _, err = marine("sweep", study_file(tmp_path, **changes), "--results-dir", tmp_path / "out")
    assert code == 2 and "tiny.yaml" in err and message in err
    assert not (tmp_path / "out").exists()


KEYS = st.sampled_from(["a", "config", "scenarios", "max_steps", "environment_parameters", "evaluation_parameters", 1])
JUNK = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=3),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(KEYS, inner, max_size=2),
    max_leaves=4,
)


@settings(max_examples=80)
@given(st.sampled_from([*TINY, "conditions", "curves", "milestones", "figures", "title"]), JUNK)
def test_junk_is_planned_or_refused(tmp_path_factory, key, junk):
    with contextlib.suppress(InputError):
        assert jobs_of(study_file(tmp_path_factory.mktemp("junk"), **{key: junk}))
