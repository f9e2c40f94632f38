"""Chooses the reader for a file, and reads folders."""

import re
from collections import Counter
from pathlib import Path

from marine_agents.errors import InputError
from marine_agents.files import read_text
from marine_agents.scenarios.model import HEADER, Scenario
from marine_agents.scenarios.options import ScenarioOptions
from marine_agents.scenarios.projection import LocalPlane
from marine_agents.scenarios.validation import naming

MAX_TEXT_MIB = 128
MAX_FILES = 100_000

_YAML_SUFFIXES = (".yaml", ".yml")
_AIS_SUFFIXES = (".csv", ".tsv", ".csv.gz", ".csv.bz2", ".csv.zst")


def read_path(path: Path, options: ScenarioOptions) -> list[Scenario]:
    if path.is_dir():
        refuse_ais_choices(path, options)
        files = _scenario_files(path)
        stems = Counter(file.stem for file in files)
        return [_read_file(file, file.stem if stems[file.stem] == 1 else file.name, options) for file in files]
    if path.name.lower().endswith(_AIS_SUFFIXES):
        from marine_agents.scenarios.ais.replay import read_replays

        return [_with_shore(path, scenario, plane, options) for scenario, plane in read_replays(path, options)]
    refuse_ais_choices(path, options)
    return [_read_file(path, path.stem, options)]


def refuse_ais_choices(source: object, options: ScenarioOptions) -> None:
    if options.chooses_from_ais:
        raise InputError(f"{source} is not an AIS .csv file. Leave out --mmsi, --start, --minutes and --passes.")


def refuse_shore(source: object, options: ScenarioOptions) -> None:
    if options.shore is not None:
        raise InputError(f"{source} has no latitudes and longitudes by which to place a shore. Leave out --shore.")


def _read_file(path: Path, name: str, options: ScenarioOptions) -> Scenario:
    suffix = path.suffix.lower()
    plane: LocalPlane | None = None
    if suffix == ".json":
        from marine_agents.scenarios.dnv import read_dnv

        scenario, plane = read_dnv(path, name, options)
    elif suffix in _YAML_SUFFIXES:
        from marine_agents.scenarios.short_yaml import read_short_yaml

        scenario, plane = read_short_yaml(path, name, options)
    elif suffix == ".txt":
        stored = Scenario.from_text(read_text(path, MAX_TEXT_MIB), path)
        with naming(path):
            scenario = stored.changed(name=name, **options.overrides)
    elif suffix == ".geojson":
        raise InputError(f"{path}: GeoJSON holds no ships. Pass it with --shore, beside a scenario.")
    else:
        raise InputError(
            f"{path}: not a kind of scenario that can be read. Give .yaml, DNV's .json, an AIS .csv (unzipped), "
            "or the .txt that `marine scenario` writes."
        )
    return _with_shore(path, scenario, plane, options)


def _with_shore(path: Path, scenario: Scenario, plane: LocalPlane | None, options: ScenarioOptions) -> Scenario:
    if options.shore is None or plane is None:
        refuse_shore(path, options)
        return scenario
    from marine_agents.scenarios.shore import add_shore

    return add_shore(scenario, plane, options.shore)


def _scenario_files(folder: Path) -> list[Path]:
    files = sorted(filter(_is_scenario, folder.iterdir()), key=_natural_order)
    if not 0 < len(files) <= MAX_FILES:
        raise InputError(
            f"{folder}: holds {len(files):,} .yaml, .json or .txt scenarios, and needs 1 to {MAX_FILES:,}. "
            "Subfolders and AIS files are read only when named."
        )
    return files


def _is_scenario(path: Path) -> bool:
    if path.name.startswith(".") or not path.is_file():
        return False
    if path.suffix.lower() == ".txt":  # may as well be a licence or a note
        with path.open("rb") as file:
            return HEADER.encode() in file.read(4096).lower()
    return path.suffix.lower() in (".json", *_YAML_SUFFIXES)


def _natural_order(path: Path) -> tuple[str, str]:
    return re.sub(r"\d+", lambda digits: digits[0].zfill(20), path.name.lower()), path.name
