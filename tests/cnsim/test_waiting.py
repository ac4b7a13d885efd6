import os
import subprocess
import sys

import pytest

pty = pytest.importorskip("pty")
termios = pytest.importorskip("termios")

SCRIPT = """
import sys
from cnsim.waiting import waiting
with waiting("first") as now:
    sys.stdin.readline()
    now("second")
    sys.stdin.readline()
print("done")
"""
SLOW = [sys.executable, "-c", SCRIPT]


def read_until(screen, text):
    seen = b""
    while text.encode() not in seen:
        seen += os.read(screen, 1000)
    return seen.decode()


def test_a_terminal_shows_each_step_with_a_clock_and_is_left_clean():
    screen, terminal = pty.openpty()
    termios.tcsetwinsize(terminal, (24, 80))
    with subprocess.Popen(SLOW, stdin=subprocess.PIPE, stdout=terminal, stderr=terminal) as slow:
        os.close(terminal)
        for step in ("first… 00:0", "second… 00:0"):
            read_until(screen, step)
            os.write(slow.stdin.fileno(), b"\n")

        *_, wiped, last = read_until(screen, "done").rstrip().split("\r")

    os.close(screen)
    assert (wiped.strip(), last) == ("", "done")


def test_a_pipe_gets_only_the_result():
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    with subprocess.Popen(SLOW, text=True, **pipes) as slow:
        with pytest.raises(subprocess.TimeoutExpired):
            slow.wait(timeout=1.5)

        assert slow.communicate("\n\n") == ("done\n", "")
