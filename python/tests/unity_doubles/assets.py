"""Reads the Unity project's saved files."""

import re
from functools import cache

import yaml

from marine_agents.unity.project import ASSETS, find_project

PROJECT = find_project()
OURS = PROJECT / ASSETS
BEHAVIOR_PARAMETERS = "5d1c4e0b1822b495aa52bc52839ecb30"

_SCRIPT_HEADER = {
    *("m_ObjectHideFlags", "m_CorrespondingSourceObject", "m_PrefabInstance", "m_PrefabAsset", "m_GameObject"),
    *("m_Enabled", "m_EditorHideFlags", "m_Script", "m_Name", "m_EditorClassIdentifier"),
}


def load(text):
    """Every value stays text, since YAML would read a GUID or a hex array as a number."""
    return yaml.load(text, getattr(yaml, "CBaseLoader", yaml.BaseLoader))


def guid_of(path):
    return load(path.with_name(f"{path.name}.meta").read_text())["guid"]


@cache
def paths_by_guid():
    return {guid_of(meta.with_suffix("")): meta.with_suffix("") for meta in (PROJECT / "Assets").rglob("*.meta")}


def read_records(path):
    """By fileID: the record's fields, with its class and class id. A script's own fields are under "fields"."""
    records = {}
    for class_id, file_id, text in re.findall(r"(?ms)^--- !u!(\d+) &(\d+)\n(.*?)(?=^--- |\Z)", path.read_text()):
        ((name, record),) = load(text).items()
        assert file_id not in records
        if name == "MonoBehaviour":
            guid = record["m_Script"]["guid"]
            name = "BehaviorParameters" if guid == BEHAVIOR_PARAMETERS else paths_by_guid()[guid].stem
            record["fields"] = {key: record.pop(key) for key in list(record) if key not in _SCRIPT_HEADER}
        records[file_id] = {**record, "class": name, "class_id": int(class_id)}
    return records


class Scene:
    """A saved scene, to look at or to edit as a user would before pressing Play."""

    def __init__(self, behavior):
        self.records = read_records(OURS / "Scenes" / f"{behavior}.unity")
        self.assets = dict(paths_by_guid())

    def of_class(self, name):
        return [record for record in self.records.values() if record["class"] == name]

    def fields(self, script):
        (record,) = self.of_class(script)
        return record["fields"]

    def components(self, name):
        (owner,) = (record for record in self.of_class("GameObject") if record["m_Name"] == name)
        records = [self.records[entry["component"]["fileID"]] for entry in owner["m_Component"]]
        return {record["class"]: record for record in [owner, *records]}

    def add_asset(self, path):
        """Returns the reference that assigning it to a field would save."""
        self.assets[path.name] = path
        return {"guid": path.name}
