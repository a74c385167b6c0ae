"""`python -m tests.monkey MODULE ARGUMENT…`. Job processes would import any other main module."""

import sys
from importlib import import_module

sys.exit(import_module(f"tests.monkey.{sys.argv[1]}").main(*sys.argv[2:]))
