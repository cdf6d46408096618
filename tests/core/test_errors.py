import shlex
import sys
import tomllib

import pytest

from distsim.core.errors import DistsimError, escape_controls, require_extra
from support.processes import ROOT


def test_control_and_bidi_characters_are_escaped():
    assert escape_controls("犬\x1b[0m\x7f\x9b\u202e\u2066\t\n") == "犬\\x1b[0m\\x7f\\x9b\\u202e\\u2066\t\n"


def test_install_hint_names_this_interpreter_and_the_clone():
    with pytest.raises(DistsimError) as error, require_extra("web"):
        __import__("no_such_module")
    *command, requirement = shlex.split(str(error.value).partition("run: ")[2])
    assert command == [sys.executable, "-m", "pip", "install"]
    assert requirement == ".[web]"
    assert (
        "web"
        in tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["optional-dependencies"]
    )
