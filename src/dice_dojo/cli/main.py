"""The `dojo` command."""

import gc
import os
import sys


def restart_with_the_workers_hash_seed() -> None:
    """The order of a set of strings depends on a seed that can be chosen only as Python starts.

    Suites make their inputs and answers in this process, and must get what a student's code does.
    """
    environment = os.environ | {"PYTHONHASHSEED": "0"}
    command = [sys.executable, *sys.orig_argv[1:]]
    if command[1:2] == ["-E"]:  # pipx starts a command so, and the variable would be ignored.
        del command[1]
    if sys.platform != "win32":
        os.execve(sys.executable, command, environment)
    import signal
    import subprocess

    signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl-C reaches the new process too.
    sys.exit(subprocess.call(command, env=environment))


def main() -> None:
    if os.environ.get("PYTHONHASHSEED") != "0":
        restart_with_the_workers_hash_seed()
    gc.set_threshold(100_000)  # Start-up builds many objects and drops few.
    try:
        from dice_dojo.cli.commands import run  # Ctrl-C may come while this loads.

        run()
    except KeyboardInterrupt:
        print("Stopped. Nothing is lost, and you can run the command again.", file=sys.stderr)
        sys.exit(130)
    finally:
        gc.freeze()  # Python then exits without a slow last search for reference cycles.
