"""Keep a submission in its folder on any system, with an audit hook (PEP 578).

This stops accidents and casual cheating. It does not stop an attack: the hook lives in the same
process as the code that it watches. The events are listed in Python's "Audit events table".
"""

import errno
import importlib
import os
import sys
import sysconfig
from pathlib import Path
from types import FrameType
from typing import Any, NoReturn

from dice_dojo.core.progress import READ_THE_KIT, Progress

WRITING = os.O_WRONLY | os.O_RDWR | os.O_CREAT | os.O_TRUNC | os.O_APPEND
DEVICES = {os.devnull, r"\\.\nul", "/dev/urandom", "/dev/zero"}
KIT_SECRETS = ("solutions", "tests", "notebooks")
READS = {"os.listdir", "os.scandir", "os.chdir"}
# How many of each event's first arguments are paths that it changes.
WRITES = dict.fromkeys(["os.link", "os.rename", "os.symlink", "_winapi.CopyFile2"], 2)
WRITES |= dict.fromkeys(
    """os.chflags os.chmod os.chown os.mkdir os.remove os.removexattr os.rmdir os.setxattr
    os.truncate os.utime shutil.rmtree sqlite3.connect""".split(),  # noqa: SIM905
    1,
)
OUTSIDE = frozenset(
    """ctypes.dlopen ctypes.dlsym socket.bind socket.connect socket.getaddrinfo socket.gethostbyaddr
    socket.gethostbyname socket.sendmsg socket.sendto winreg.CreateKey winreg.DeleteKey
    winreg.DeleteValue winreg.SetValue _winapi.CreateFile""".split()  # noqa: SIM905
)
PROCESSES = frozenset(
    """os.exec os.fork os.forkpty os.kill os.killpg os.posix_spawn os.spawn os.startfile os.system
    subprocess.Popen _winapi.CreateProcess _winapi.OpenProcess""".split()  # noqa: SIM905
)


def import_what_workers_need(for_notebooks: bool) -> None:
    """A worker cannot read this package once it is guarded, and `import ctypes` loads a library."""
    for name in ("ctypes", "dice_dojo.core.rules", "dice_dojo.sandbox.tracing"):
        importlib.import_module(name)
    if for_notebooks:
        from dice_dojo.core.ipython import notebook_shell

        notebook_shell()


def become(user: list[int] | None) -> None:
    """Give up root's rights for those of a user and a group, given by their ids."""
    if user and sys.platform != "win32":
        os.setgroups([])
        os.setgid(user[1])
        os.setuid(user[0])


def real(path: str | bytes | Path) -> Path:
    return Path(os.path.realpath(os.fsdecode(path)).removeprefix("\\\\?\\"))


def pythons_folders() -> list[str]:
    """Those with the standard library, the installed packages and the time zones."""
    prefixes = (sys.prefix, sys.base_prefix)
    shared = [f"{prefix}/{part}" for prefix in prefixes for part in ("lib", "share")]
    time_zones = (sysconfig.get_config_var("TZPATH") or "").split(os.pathsep)
    return [folder for folder in [*sys.path, *shared, *time_zones, "/etc/localtime"] if folder]


class Guard:
    """`secrets` stay closed even where they lie inside Python's own folders. An attempt to read the
    answers in one of the `kits` is noted. A process may be started where Landlock confines it."""

    def __init__(
        self, scratch: Path, secrets: list[str], kits: list[str], allows_processes: bool = False
    ) -> None:
        self.scratch = real(scratch)
        self.answers = [real(Path(kit, part)) for kit in kits for part in KIT_SECRETS]
        self.folders = dict.fromkeys(map(real, pythons_folders()), True)
        self.folders |= dict.fromkeys([*map(real, secrets), *self.answers], False)
        self.folders[self.scratch] = False  # It is the submission's own, and not Python's.
        self.refused = OUTSIDE if allows_processes else OUTSIDE | PROCESSES

    def install(self, progress: Progress) -> None:
        """It cannot be removed again."""
        self.progress = progress
        watched, check = {"open", *READS, *WRITES, *self.refused}, self.check
        if "os.fork" in watched and sys.platform != "win32":
            # multiprocessing calls this itself, and it has no event before Python 3.14.
            starter = importlib.import_module("_posixsubprocess")
            vars(starter)["fork_exec"] = lambda *_: refuse("starting a process")

        def hook(event: str, arguments: tuple[Any, ...]) -> None:
            if event in watched:
                check(event, arguments)

        sys.addaudithook(hook)

    def check(self, event: str, arguments: tuple[Any, ...]) -> None:
        if event in self.refused:
            if not self.is_needed_by_a_library(event, sys._getframe(2)):  # Above the hook.
                refuse(event)
        elif event in WRITES:
            for path in arguments[: WRITES[event]]:
                self.check_path(path, writes=True)
        else:
            self.check_path(arguments[0], writes=event == "open" and bool(arguments[2] & WRITING))

    def check_path(self, name: Any, writes: bool) -> None:
        """A number is a file that is open already, and None is the current folder."""
        if name is None or isinstance(name, int) or os.fsdecode(name) in DEVICES:
            return
        path = real(name)
        if path.is_relative_to(self.scratch):
            return
        if any(map(path.is_relative_to, self.answers)):
            self.progress.slots[READ_THE_KIT] = 1
        if writes or not self.is_pythons(path):
            raise PermissionError(errno.EACCES, "It is outside the submission's folder", name)

    def is_pythons(self, path: Path) -> bool:
        """The nearest folder that is listed decides."""
        nearest = next((each for each in (path, *path.parents) if each in self.folders), None)
        return nearest is not None and self.folders[nearest]

    def is_needed_by_a_library(self, event: str, caller: FrameType) -> bool:
        """On Windows, asyncio connects two sockets of its own to each other. And many installed
        packages, such as colorama, call the system through ctypes."""
        if event.startswith("socket."):
            in_socket = caller.f_globals.get("__name__") == "socket"
            return in_socket and "socketpair" in caller.f_code.co_name
        while caller.f_back and caller.f_globals.get("__name__") == "ctypes":
            caller = caller.f_back
        file = Path(caller.f_code.co_filename)
        return event.startswith("ctypes.") and file.is_absolute() and self.is_pythons(real(file))


def refuse(what: str) -> NoReturn:
    raise PermissionError(errno.EPERM, f"The judge does not allow {what}")
