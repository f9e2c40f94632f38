"""Takes the place of a run's process, without its seconds of imports. Its argument is a folder for notes.

A note named fail-VARIANT or hang-VARIANT makes that variant's runs do so.
"""

import hashlib
import json
import os
import sys
import time
from pathlib import Path

notes = Path(sys.argv[1])
job = json.loads(Path("job.json").read_text(encoding="utf-8"))
(notes / f"began-{job['variant']}-{job['seed']}-{os.getpid()}").touch()
if (notes / f"fail-{job['variant']}").exists():
    sys.exit("The loss is not finite.")
if (notes / f"hang-{job['variant']}").exists():
    time.sleep(600)
level = job["seed"] + 10 * (job["variant"] == "aerdpg")
Path("run").mkdir()
Path("run/Auv.onnx").write_bytes(b"\xff\x00")
Path("run/configuration.yaml").touch()
result = {
    "fingerprint": hashlib.sha256(json.dumps(job, sort_keys=True).encode()).hexdigest(),
    "figures": {"auv-track.mean_error_m.sway": level, "never": None},
    "curves": {"Environment/Cumulative Reward": [(step, level * step) for step in range(1, 1_001)]},
}
Path("result.json").write_text(json.dumps(result), encoding="utf-8")
