"""Wine answers a question about another process's CPU time with the asker's own.

It has each thread's time right, so `.ci/wine` installs this to add those up.
"""

import sys
from types import SimpleNamespace


def cpu_times(process):
    threads = process.threads()
    user = sum(thread.user_time for thread in threads)
    return SimpleNamespace(user=user, system=sum(thread.system_time for thread in threads))


if not sys.flags.safe_path:  # A worker has that flag, and measures nothing.
    import psutil

    psutil.Process.cpu_times = cpu_times
