"""The one reader of users' YAML."""

import re
from pathlib import Path
from typing import Any

import yaml

from marine_agents.errors import InputError
from marine_agents.files import read_text

MAX_MIB = 4
MAX_DEPTH = 32
MAX_VALUES = 500_000

_INTEGER = "tag:yaml.org,2002:int"
_FLOAT = "tag:yaml.org,2002:float"


class _Loader(yaml.SafeLoader):
    """Numbers as people type them. YAML 1.1 reads a heading of 045 as octal, 1:30 as 90, and 3e-4 as text."""

    yaml_implicit_resolvers = {  # noqa: RUF012
        first: [(tag, pattern) for tag, pattern in resolvers if tag not in (_INTEGER, _FLOAT)]
        for first, resolvers in yaml.SafeLoader.yaml_implicit_resolvers.items()
    }


_Loader.add_implicit_resolver(_INTEGER, re.compile(r"[-+]?\d[\d_]*$"), list("-+0123456789"))
_Loader.add_implicit_resolver(
    _FLOAT,
    re.compile(r"[-+]?((\d[\d_]*\.?\d*|\.\d+)(e[-+]?\d+)?|\.inf)$|\.nan$", re.IGNORECASE),
    list("-+.0123456789"),
)
_Loader.add_constructor(_INTEGER, lambda _, node: int(node.value.replace("_", "")))


def read_yaml(path: Path) -> Any:
    text = read_text(path, MAX_MIB)
    try:
        loader = _Loader(text)
        root = loader.get_single_node()
        if root is None:
            raise ValueError("the file is empty")
        _check_shape(root)
        return loader.construct_document(root)
    except yaml.MarkedYAMLError as error:
        line = f", line {error.problem_mark.line + 1}" if error.problem_mark else ""
        raise InputError(f"{path}{line}: not valid YAML: {error.problem}.") from None
    except RecursionError:
        raise InputError(f"{path}: nested deeper than the limit of {MAX_DEPTH} levels.") from None
    except (yaml.YAMLError, ValueError, LookupError, AttributeError) as error:
        raise InputError(f"{path}: {error}.") from None


def _check_shape(root: yaml.Node) -> None:
    """Aliases count each time they are used, since later code walks them each time."""
    pending = [(root, 1)]
    values = 1
    while pending:
        node, depth = pending.pop()
        if isinstance(node, yaml.ScalarNode):
            continue
        values += len(node.value)
        if depth > MAX_DEPTH or values > MAX_VALUES:
            raise ValueError(f"past the limit of {MAX_DEPTH} levels or {MAX_VALUES:,} values")
        children = node.value
        if isinstance(node, yaml.MappingNode):
            _refuse_repeated_keys(node)
            children = [value for _, value in node.value]
        pending.extend((child, depth + 1) for child in children)


def _refuse_repeated_keys(mapping: yaml.MappingNode) -> None:
    seen = set()
    for key, _ in mapping.value:
        if not isinstance(key, yaml.ScalarNode) or key.value in seen:
            name = key.value if isinstance(key, yaml.ScalarNode) else "this key"
            raise ValueError(f"line {key.start_mark.line + 1}: '{name}' must be a plain key that stands once")
        seen.add(key.value)
