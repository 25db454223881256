import subprocess
import sys
from pathlib import Path

import pytest

from foreapp.store import names
from tests.support.needs import need_program

SCRIPT = """
eval "$(_FOREAPP_COMPLETE=bash_source "$0")"
COMP_WORDS=(foreapp "$@") COMP_CWORD=$#
_foreapp_completion "$0"
echo "${COMPREPLY[@]}"
"""


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("fo", "forecast forget"),
        ("rules allow f", "Firefox files.exe"),
        ("stats --device l", "local"),
    ],
)
def test_bash_completes_commands_and_harmless_names(store, typed, offered):
    names.numbers(store, "apps", ["Firefox", "files.exe", "f$(touch x)", "gimp"])
    command = [need_program("bash"), "-c", SCRIPT, Path(sys.executable).with_name("foreapp")]
    assert subprocess.check_output([*command, *typed.split()], text=True).strip() == offered
