"""Finds the servers that tests run beside Bonsai."""

import os
import shutil

import pytest


def find_program(name, *more_folders):
    """A developer may go without it. CI may not: a skip there would hide a broken install."""
    folders = [*os.get_exec_path(), *map(str, more_folders)]
    if found := shutil.which(name, path=os.pathsep.join(folders)):
        return found
    give_up = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
    return give_up(f"{name} is not installed; .ci/run names the Debian package")
