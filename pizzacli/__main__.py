"""Starts the program. Loading it takes a moment, in which Ctrl-C must not give a traceback either."""

import sys


def start() -> None:
    try:
        from pizzacli.cli.main import main

        main()
    except KeyboardInterrupt:
        sys.exit(130)
    except (ImportError, RuntimeError, SystemError) as error:  # how compiled libraries pass on a Ctrl-C in their import
        if not isinstance(error.__cause__ or error.__context__, KeyboardInterrupt):
            raise
        sys.exit(130)


if __name__ == "__main__":
    start()
