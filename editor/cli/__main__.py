"""Runs the command as `python -m editor.cli`."""

from editor.cli.main import main

if __name__ == "__main__":
    raise SystemExit(main())
