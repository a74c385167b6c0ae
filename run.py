#!/usr/bin/env python3
"""Sets Leapcount up in `.venv` and runs it.

    python3 run.py [ARGS]        runs `leapcount ARGS`; with none, opens the editor
    python3 run.py test [ARGS]   runs the tests, passing ARGS to pytest
    python3 run.py setup         installs all that development needs, and stops

It needs only the standard library, and its own messages go to standard error.
"""

from __future__ import annotations

import hashlib
import os
import shutil
import signal
import subprocess
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

OLDEST_PYTHON = (3, 11)
ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PROGRAMS = VENV / ("Scripts" if sys.platform == "win32" else "bin")
PYTHON = PROGRAMS / ("python.exe" if sys.platform == "win32" else "python")
STAMP = VENV / "leapcount.stamp"
"""Written once installation succeeds: the project's fingerprint, then the installed extras."""


class SetupError(Exception):
    pass


def main(arguments: list[str]) -> int:
    if sys.version_info < OLDEST_PYTHON:
        raise SetupError(f"Leapcount needs Python 3.11 or newer, not {sys.version.split()[0]}")
    from editor.cli.commands import modules
    from editor.system_libraries import qt_platform

    first = arguments[0] if arguments else ""
    if first in ("test", "setup"):
        install_project({"test", "lint"} if first == "setup" else {"test"})
        # Where Xvfb is installed, one test opens a real window.
        install_system_libraries("xcb" if first == "setup" or shutil.which("Xvfb") else "offscreen")
        return run_tests(arguments[1:]) if first == "test" else 0
    install_project(set())
    if first == "render":
        install_system_libraries("offscreen")
    elif first not in modules() and not first.startswith("-") and (platform := qt_platform()):
        install_system_libraries(platform)
    return exec_command([str(PROGRAMS / "leapcount"), *arguments])


def install_project(extras: set[str]) -> None:
    """Make sure that `.venv` holds the project as pyproject.toml now describes it."""
    if is_installed(extras):
        return
    with install_lock():
        if is_installed(extras):
            return
        stamp = read_stamp()
        extras = extras | set(stamp[1:])
        STAMP.unlink(missing_ok=True)
        if not succeeds([str(PYTHON), "-m", "pip", "--version"], quietly=True):
            make_environment()
        say("installing Leapcount and its libraries in .venv")
        project = f".[{','.join(sorted(extras))}]" if extras else "."
        pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
        # Some systems, such as Intel Macs, have wheels only for older versions of numba.
        if not succeeds([*pip, "--prefer-binary", "--editable", project]):
            raise SetupError("pip could not install Leapcount; its message is above")
        STAMP.write_text("\n".join([fingerprint(), *sorted(extras)]), encoding="utf-8")


def is_installed(extras: set[str]) -> bool:
    stamp = read_stamp()
    programs_exist = PYTHON.exists() and shutil.which("leapcount", path=PROGRAMS) is not None
    return stamp[:1] == [fingerprint()] and extras <= set(stamp[1:]) and programs_exist


def read_stamp() -> list[str]:
    try:
        return STAMP.read_text(encoding="utf-8", errors="replace").split()
    except FileNotFoundError:
        return []


def fingerprint() -> str:
    """Includes the folder, as an editable installation breaks when its checkout moves."""
    return hashlib.sha256(os.fsencode(ROOT) + (ROOT / "pyproject.toml").read_bytes()).hexdigest()


@contextmanager
def install_lock() -> Iterator[None]:
    """Makes a second run wait for the first. The system frees the lock if its holder dies."""
    with Path(__file__).open("rb") as script:
        if sys.platform != "win32":
            import fcntl

            with suppress(OSError):
                fcntl.flock(script, fcntl.LOCK_EX)
        yield


def make_environment() -> None:
    say("making .venv")
    if not succeeds([sys.executable, "-m", "venv", "--clear", str(VENV)]):
        raise SetupError(
            "cannot make .venv. On Debian or Ubuntu: sudo apt-get install python3-venv"
        )


def install_system_libraries(platform: str) -> None:
    from editor.system_libraries import has_apt, install_advice, missing_packages

    packages = missing_packages(platform)
    if not packages:
        return
    if sys.platform == "linux" and has_apt() and os.geteuid() == 0:
        say(f"installing Qt's system libraries: {' '.join(packages)}")
        apt = ["env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq"]
        succeeds([*apt, "update"])
        if succeeds([*apt, "install", "--yes", "--no-install-recommends", *packages]):
            return
    raise SetupError(install_advice(packages))


def run_tests(arguments: list[str]) -> int:
    # The same folder as in tests/conftest.py. Compiled first, or every worker would compile.
    os.environ.setdefault("LEAPCOUNT_CACHE", str(ROOT / ".test_cache"))
    say("preparing the compiled kernels")
    if not succeeds([str(PYTHON), "-m", "solver_core.runtime.warm_up"]):
        raise SetupError("the kernels did not compile; the message is above")
    # Paths are relative to the caller's folder. Without any, pytest runs in the project's.
    if not any(os.path.lexists(argument.partition("::")[0]) for argument in arguments):
        os.chdir(ROOT)
    return exec_command([str(PYTHON), "-m", "pytest", "--numprocesses=auto", *arguments])


def succeeds(command: Sequence[str], quietly: bool = False) -> bool:
    """Run a set-up step, keeping it off standard input and output, which are the caller's."""
    output = subprocess.DEVNULL if quietly else sys.stderr
    try:
        status = subprocess.call(
            command, cwd=ROOT, stdin=subprocess.DEVNULL, stdout=output, stderr=output
        )
    except OSError:
        return False
    return status == 0


def exec_command(command: list[str]) -> int:
    """Replace this process by `command`, which then gets the signals and sets the exit status."""
    if sys.platform != "win32":
        os.execv(command[0], command)
    # Windows cannot replace a process. Ctrl-C reaches the child, which decides when to stop.
    signal.signal(signal.SIGINT, lambda *_: None)
    return subprocess.call(command)


def say(message: str) -> None:
    print(f"run.py: {message}", file=sys.stderr, flush=True)


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except (SetupError, OSError) as error:
        say(str(error))
        sys.exit(2)
    except KeyboardInterrupt:
        say("interrupted")
        sys.exit(130)
