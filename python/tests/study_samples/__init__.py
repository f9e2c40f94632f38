from pathlib import Path

import yaml

HERE = Path(__file__).parent

TINY = {
    "config": "auv_aerdpg",
    "seeds": 2,
    "settings": {"max_steps": 1_600, "summary_freq": 400, "env_settings": {"num_areas": 4}},
    "variants": {"ddpg": {"hyperparameters": {"replay": "uniform"}}, "aerdpg": None},
    "evaluate": {"scenarios": "auv-track", "episodes": 2},
}


def study_file(folder, **changes):
    path = folder / "tiny.yaml"
    path.write_text(yaml.safe_dump({**TINY, **changes}, sort_keys=False), encoding="utf-8")
    return path
