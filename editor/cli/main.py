"""The entry point: runs a command or opens the editor, and turns failures into exit statuses."""

import io
import os
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Annotated

import typer

from editor.cli import commands
from editor.cli.option_groups import with_groups_expanded
from editor.cli.options import expand_wildcards
from editor.cli.output import ExitStatus, print_error, say
from editor.import_hook import drop_import_hook
from editor.system_libraries import install_advice, missing_packages, why_no_window
from solver_core.errors import FileError, LeapcountError
from solver_core.runtime.job import Cancelled
from solver_core.runtime.start_up import hasten_process

_HELP = """A level editor for 2D platformers that counts every character's winning paths.

With no command it opens the editor: `leapcount`, or `leapcount FILE...`.
"""


def main(arguments: Sequence[str] | None = None) -> int:
    """Run the command line, and return the exit status."""
    if arguments is None:
        hasten_process()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Escape characters that the terminal cannot encode, instead of crashing.
            stream.reconfigure(errors="backslashreplace")
    words = list(sys.argv[1:] if arguments is None else arguments)
    try:
        try:
            return _dispatch(words)
        finally:
            sys.stdout.flush()
    except typer.Exit as stop:
        return stop.exit_code
    except typer.TyperException as error:
        topic = f"{words[0]} " if words[0] in commands.modules() else ""
        cause = " ".join(error.format_message().split()).removesuffix(".")
        print_error(f"{cause} (see leapcount {topic}--help)")
    except LeapcountError as error:
        if isinstance(error.__cause__, BrokenPipeError):
            return ExitStatus.BROKEN_PIPE
        print_error(str(error))
    except (KeyboardInterrupt, Cancelled, typer.Abort):
        print_error("interrupted")
        return ExitStatus.INTERRUPTED
    except BrokenPipeError:
        _discard_output()
        return ExitStatus.BROKEN_PIPE
    except OSError as error:
        _discard_output()
        print_error(f"{error.filename or 'output'}: {error.strerror or error}")
    except ImportError:
        if not (packages := missing_packages("offscreen")):
            raise
        print_error(install_advice(packages))
    except MemoryError:
        print_error("there is not enough memory")
    return ExitStatus.BAD_INPUT


def application(names: Iterable[str]) -> typer.Typer:
    app = typer.Typer(
        help=_HELP,
        add_completion=False,
        rich_markup_mode=None,
        context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    )
    app.callback()(_root_options)
    for name in names:
        command = commands.load(name)
        # By default, Typer truncates a long summary in the list of commands.
        summary = (command.__doc__ or "").partition("\n")[0]
        app.command(name, short_help=summary)(with_groups_expanded(command))
    return app


def _dispatch(words: list[str]) -> int:
    known = commands.modules()
    if not words or (words[0] not in known and not words[0].startswith("-")):
        return _open_editor(words)
    group = typer.main.get_command(application([words[0]] if words[0] in known else known))
    # Typer's own runner would print usage errors over several lines, and exit 1 on a closed pipe.
    with group.make_context("leapcount", list(words)) as context:
        group.invoke(context)
    return ExitStatus.DONE


def _open_editor(words: list[str]) -> int:
    paths = expand_wildcards(map(Path, words))
    for path in paths:
        if not path.exists():
            import difflib

            word = str(path)
            close = difflib.get_close_matches(word, commands.modules(), n=1)
            hint = f"did you mean {close[0]}?" if close else "see leapcount --help"
            raise FileError(f"{word}: there is no such file or command; {hint}")
    if reason := why_no_window():
        raise LeapcountError(reason)
    drop_import_hook()
    from editor.app import run

    return run(paths)


def _print_version(asked: bool) -> None:
    if asked:
        from importlib import metadata

        say(f"leapcount {metadata.version('leapcount')}")
        raise typer.Exit


def _root_options(
    version: Annotated[
        bool,
        typer.Option("--version", callback=_print_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    pass


def _discard_output() -> None:
    """Point stdout at the null device, or Python's flush at exit would fail the same way."""
    if sys.__stdout__ and sys.stdout is sys.__stdout__:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.__stdout__.fileno())
