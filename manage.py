#!/usr/bin/env python
import sys

if __name__ == "__main__":
    try:
        from apps.project.cli import main
    except ModuleNotFoundError as error:
        sys.exit(f"{error}. Use .venv/bin/python, which `make run` builds.")
    main(["manage", *sys.argv[1:]])
