"""Reads YAML as authors mean it: every value is text until its field says otherwise.

YAML's own guesses would turn 1.10 into 1.1, `no` into false and 1:30 into 90.
"""

import re
from typing import Any

import yaml

from app.course.limits import MAX_NESTING, MAX_YAML_CHARACTERS, TOO_DEEP
from app.language.messages import InputError, Message

_QUOTED = re.compile(r'((?:^ *|[:-] +|[\[{,] *))("(?:[^"\\]|\\.)*+")(?= *(?:$|[,\]}:#]))', re.M)
_BACKSLASH = re.compile(r'(\\[\\"]|\\u[0-9a-fA-F]{4})|\\')


class YamlError(InputError):
    def __init__(self, reason: Message | str, line: int = 0) -> None:
        super().__init__(Message("This YAML cannot be read: {reason}", reason=reason))
        self.line = line  # counted from 0


def read_yaml(text: str) -> dict[str, Any]:
    if len(text) > MAX_YAML_CHARACTERS:
        raise YamlError(Message("It is longer than {n} characters.", n=MAX_YAML_CHARACTERS))
    if "\\" in text:
        text = _QUOTED.sub(_keep_backslashes, text)
    try:
        _check_shape(text)
        values = yaml.load(text, yaml.CBaseLoader) or {}
    except yaml.MarkedYAMLError as error:
        mark = error.problem_mark
        raise YamlError(str(error.problem), mark.line if mark else 0) from None
    except yaml.YAMLError as error:
        raise YamlError(str(error).partition("\n")[0]) from None
    if not isinstance(values, dict):
        raise YamlError(Message("Write one “name: value” on each line."))
    return values


def _keep_backslashes(quoted: re.Match[str]) -> str:
    r"""In "2 \times 4", YAML would read \t as a tab."""
    return quoted[1] + _BACKSLASH.sub(lambda escape: escape[1] or r"\\", quoted[2])


def _check_shape(text: str) -> None:
    depth = 0
    for event in yaml.parse(text, yaml.CBaseLoader):
        depth += isinstance(event, yaml.CollectionStartEvent)
        depth -= isinstance(event, yaml.CollectionEndEvent)
        if depth > MAX_NESTING:
            raise YamlError(TOO_DEEP)
