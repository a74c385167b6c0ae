"""`python -m solver_core.formats.pack` prints the JSON Schema of a pack file."""

from solver_core.formats.pack.schema import json_schema

if __name__ == "__main__":
    print(json_schema(), end="")
