"""The examples in docs/api.md, run with curl against a real server."""

import json
import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest

MANUAL = (Path(__file__).parents[2] / "docs/api.md").read_text("utf-8")


def assert_fits(found, shown):
    """An example may leave out an object's keys, and end a text with an ellipsis."""
    if isinstance(shown, dict):
        for key, value in shown.items():
            assert_fits(found[key], value)
    elif isinstance(shown, list):
        for pair in zip(found, shown, strict=True):
            assert_fits(*pair)
    elif isinstance(shown, str) and shown.endswith("…"):
        assert found.startswith(shown[:-1])
    else:
        assert found == pytest.approx(shown, abs=0.001)


@pytest.mark.skipif(not shutil.which("curl"), reason="needs curl")
def test_each_example_gives_the_reply_shown(serve, tmp_path):
    server = serve()
    variables = {"SERVER": server.url, "KEY": server.service.store.keys.create("default", ""), "no_proxy": "*"}
    examples = re.findall(r"```sh\n(.*?)```\n(?:\n```json\n(.*?)```)?", MANUAL, re.DOTALL)

    assert len(examples) == MANUAL.count("\ncurl ")
    for command, shown in examples:
        output = subprocess.check_output(command, shell=True, cwd=tmp_path, env=os.environ | variables)
        assert_fits(json.loads(output or "null"), json.loads(shown or "null"))
