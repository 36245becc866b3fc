"""Runs a command in a real pseudo-terminal."""

import os
import re

import pexpect
import pytest
from helpers import PIZZACLI


def spawn(command, **settings):
    if os.name == "nt":
        pytest.skip("it needs a Unix terminal")
    return pexpect.spawn(command[0], command[1:], **{"timeout": 120, **settings})


def terminal(*arguments, rows=50, **settings):
    command = [*PIZZACLI, *map(str, arguments)]
    environment = {**os.environ, "TERM": "xterm", "PAGER": "cat", **settings}
    child = spawn(command, env=environment, encoding="utf-8", dimensions=(rows, 80))
    child.delaybeforesend = None
    return child


def at_prompt(child, *others):
    """Waits until a line is asked for, so that the output ends in a prompt."""
    return child.expect([r"(> |/[nN]\] |can see\. )\Z", *others])


def plain(text):
    return re.sub(r"\x1b\[[?0-9;]*[a-zA-Z]", "", text).replace("\r", "")
