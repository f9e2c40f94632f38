import tempfile
from pathlib import Path

import pytest
from filelock import FileLock

from marine_agents.training.unity.editor_port import editor_port_trouble


@pytest.fixture
def editor_port():
    """One test at a time has the editor's port, and none disturbs a real trainer on it."""
    with FileLock(Path(tempfile.gettempdir()) / "marine-agents-editor-port.lock"):
        if trouble := editor_port_trouble():
            pytest.skip(trouble)
        yield
