import pytest

from marine_agents.errors import InputError
from marine_agents.runs import RunFolder, find_model


@pytest.mark.parametrize("run_id", ["", ".", "..", "../other", "a/b", "a\\b", "/tmp/a", "C:a", "a.", "a\n", "a" * 129])
def test_a_run_id_cannot_be_a_path(tmp_path, run_id):
    with pytest.raises(InputError, match="cannot be a run id"):
        RunFolder.named(tmp_path, run_id)


def test_a_run_id_cannot_leave_through_a_link(tmp_path):
    (tmp_path / "results").mkdir()
    (tmp_path / "results/run").symlink_to(tmp_path)
    with pytest.raises(InputError, match="leads out"):
        RunFolder.named(tmp_path / "results", "run")


def test_one_command_holds_a_run_at_a_time(tmp_path):
    folder = RunFolder.named(tmp_path, "lr=0.001 seed-1")
    with folder.locked(), pytest.raises(InputError, match="in use"), RunFolder(folder.path).locked():
        pass
    with folder.locked():
        assert not folder.is_used()


def test_a_run_names_its_model(tmp_path):
    with pytest.raises(InputError, match=r"holds no \.onnx"):
        find_model(tmp_path)
    (tmp_path / "Usv.onnx").touch()
    (tmp_path / ".partial-1-Usv.onnx").touch()
    assert find_model(tmp_path) == find_model(tmp_path / "Usv.onnx") == tmp_path / "Usv.onnx"
    (tmp_path / "Auv.onnx").touch()
    with pytest.raises(InputError, match="several"):
        find_model(tmp_path)
