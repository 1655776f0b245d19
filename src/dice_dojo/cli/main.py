"""The `dojo` command."""

import gc
import sys


def main() -> None:
    gc.set_threshold(100_000)  # Start-up builds many objects and drops few.
    try:
        from dice_dojo.cli.commands import run  # Ctrl-C may come while this loads.

        run()
    except KeyboardInterrupt:
        print("Stopped. Nothing is lost, and you can run the command again.", file=sys.stderr)
        sys.exit(130)
    finally:
        gc.freeze()  # Python then exits without a slow last search for reference cycles.
