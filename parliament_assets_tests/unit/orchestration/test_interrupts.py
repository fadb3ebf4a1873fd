"""Ctrl-C ends a command, also where a library swallows its exception."""

import subprocess
import sys

from parliament_assets.orchestration.runs.interrupts import STOPPED

SWALLOWING = """
import ctypes, signal, time
from parliament_assets.orchestration.runs.interrupts import exiting_when_interrupted

signal.signal(signal.SIGINT, signal.default_int_handler)
with exiting_when_interrupted():
    ctypes.CFUNCTYPE(None)(lambda: signal.raise_signal(signal.SIGINT))()
    time.sleep(60)
"""


def test_an_interrupt_in_a_callback_from_c_still_ends_the_process():
    ended = subprocess.run([sys.executable, "-c", SWALLOWING], capture_output=True, text=True, check=False)
    assert (ended.returncode, ended.stderr) == (1, f"Error: {STOPPED}\n")
