"""Runs the application in a session of its own, so that every process it starts can be found."""

import contextlib
import json
import os
import signal
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from solver_core.runtime.folders import cache_folder
from tests.conftest import ROOT

CAN_FIND_PROCESSES = Path("/proc/self/stat").exists()
_PATIENCE = 12
"""How many times longer than its CPU time a process may take on a busy machine."""


class Application:
    """`python -m tests.monkey MODULE`, with its home and settings in a scratch folder."""

    def __init__(self, module, *arguments, first_run=False):
        self._scratch = tempfile.TemporaryDirectory(prefix="leapcount-monkey-")
        folder = Path(self._scratch.name)
        self._errors = (folder / "errors").open("w+")
        environment = {
            "HOME": folder / "sandbox",
            "XDG_CONFIG_HOME": folder / "config",
            "XDG_CACHE_HOME": folder / "cache",
            "LEAPCOUNT_STATE": folder / "state",
            "LEAPCOUNT_CACHE": folder / "cache" if first_run else cache_folder(),
        }
        self.process = subprocess.Popen(
            [sys.executable, "-m", "tests.monkey", module, environment["HOME"], *arguments],
            cwd=ROOT,
            env={**os.environ, **{name: str(path) for name, path in environment.items()}},
            stdout=subprocess.PIPE,
            stderr=self._errors,
            text=True,
            start_new_session=True,
        )

    def __enter__(self):
        return self

    def __exit__(self, *_):
        for pid in self.processes():
            with contextlib.suppress(ProcessLookupError):
                os.kill(pid, signal.SIGKILL)
        with self._scratch, self._errors, self.process:
            self.process.kill()

    def reports(self):
        """Its JSON reports, up to the one that it is quitting."""
        for line in self.process.stdout:
            yield (report := json.loads(line))
            if "quit_at" in report:
                return

    def fault(self):
        """Wait for its end, and return its error output, which is empty after a clean exit."""
        status = self.process.wait()
        self._errors.seek(0)
        return self._errors.read() or (f"exit status {status}" if status else "")

    def processes(self):
        """The command lines of the live processes of its session, by process id."""
        found = {}
        for folder in Path("/proc").glob("[0-9]*"):
            with contextlib.suppress(OSError):
                state, _, _, session, *_ = (folder / "stat").read_text().rpartition(")")[2].split()
                if int(session) == self.process.pid and state != "Z":
                    found[int(folder.name)] = (folder / "cmdline").read_text().replace("\0", " ")
        return found

    def survivors(self, seconds):
        """The processes that are still there after so much of their own CPU time."""
        began, deadline = _cpu_seconds(self.processes()), time.monotonic() + _PATIENCE * seconds
        while (processes := self.processes()) and time.monotonic() < deadline:
            used = _cpu_seconds(processes)
            if any(used[pid] - began.get(pid, 0) > seconds for pid in used):
                break
            time.sleep(0.02)
        return list(processes.values())


def _cpu_seconds(pids):
    used = {}
    for pid in pids:
        with contextlib.suppress(OSError):
            fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
            used[pid] = (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")
    return used
