"""Starts the program. Loading it takes a moment, in which Ctrl-C must not give a traceback either."""

import atexit
import gc
import os
import sys


def start() -> None:
    try:
        # Nearly all that the imports make stays in use, so looking for garbage in it, then or at the end, is wasted.
        gc.set_threshold(100_000)
        atexit.register(gc.freeze)
        os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "1")  # Otherwise it reads every package's metadata.
        from pizzacli.cli.main import main

        main()
    except KeyboardInterrupt:
        sys.exit(130)
    except (ImportError, RuntimeError, SystemError) as error:  # Compiled libraries wrap a Ctrl-C during import.
        if not isinstance(error.__cause__ or error.__context__, KeyboardInterrupt):
            raise
        sys.exit(130)


if __name__ == "__main__":
    start()
