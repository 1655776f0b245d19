"""Linux's Landlock: an allow-list of paths that a process puts on itself and cannot lift.

The numbers are those of the kernel's include/uapi/linux/landlock.h.
"""

import ctypes
import os
import site
import struct
import sys
import sysconfig
from collections.abc import Iterator
from pathlib import Path

CREATE_RULESET, ADD_RULE, RESTRICT_SELF = 444, 445, 446
EXECUTE, WRITE_FILE, READ_FILE, READ_DIR, TRUNCATE = 1, 2, 4, 8, 1 << 14
READ = EXECUTE | READ_FILE | READ_DIR
FILE_RIGHTS = EXECUTE | WRITE_FILE | READ_FILE | TRUNCATE
BIND_AND_CONNECT = SOCKETS_AND_SIGNALS = 0b11
NO_NEW_PRIVILEGES = 38
O_PATH = 0o10000000  # From asm-generic/fcntl.h. A Python built for old systems lacks os.O_PATH.
SYSTEM = ["/usr", "/lib", "/lib64", "/bin", "/nix/store", "/etc/ld.so.cache", "/etc/localtime"]
DEVICES = ["/dev/null", "/dev/zero", "/dev/urandom"]
# What each version of Landlock adds, in the words that a run records.
PROTECTIONS = {1: "files", 3: "truncation", 4: "tcp", 6: "signals"}

libc = ctypes.CDLL(None, use_errno=True)


def call(function: str, *arguments: int | bytes | None) -> int:
    words = (ctypes.c_long(a) if isinstance(a, int) else a for a in arguments)
    result: int = getattr(libc, function)(*words)
    if result < 0:
        raise OSError(ctypes.get_errno(), f"{function}: {os.strerror(ctypes.get_errno())}")
    return result


def version() -> int:
    try:
        return call("syscall", CREATE_RULESET, None, 0, 1)
    except OSError:
        return 0


def rules(root: Path, secrets: list[Path]) -> Iterator[tuple[Path, int]]:
    """Allow reading under the root, apart from any secret inside it."""
    if root in secrets:
        return
    inside = [secret for secret in secrets if secret.is_relative_to(root)]
    if not inside:
        yield root, READ
        return
    yield root, READ_DIR  # Imports list the folder. This shows a secret's names, not its content.
    for child in root.iterdir():
        if not child.is_symlink():
            yield from rules(child, inside)


def build(scratch: Path, secrets: list[str]) -> int:
    """A ruleset that allows reading Python and the system, and writing the scratch folder."""
    abi = version()
    kinds_of_access = {1: 13, 2: 14, 3: 15, 4: 15}.get(abi, 16)
    everything = 2**kinds_of_access - 1
    network = BIND_AND_CONNECT if abi >= 4 else 0
    scopes = SOCKETS_AND_SIGNALS if abi >= 6 else 0
    handled = struct.pack("3Q", everything, network, scopes)
    ruleset = call("syscall", CREATE_RULESET, handled, len(handled), 0)
    prefixes = [sys.prefix, sys.base_prefix, sys.base_exec_prefix]
    packages = [*site.getsitepackages(prefixes), *os.environ.get("PYTHONPATH", "").split(":")]
    python = [f"{p}/{part}" for p in prefixes for part in ("lib", "lib64", "bin", "pyvenv.cfg")]
    time_zones = (sysconfig.get_config_var("TZPATH") or "").split(":")
    roots = {Path(name).resolve() for name in [*SYSTEM, *python, *packages, *time_zones] if name}
    copies = [f"{folder}/dice_dojo" for folder in packages if folder]
    hidden = [Path(name).resolve() for name in [*secrets, *copies] if Path(name).exists()]
    allowed = [rule for root in roots for rule in rules(root, hidden)]
    allowed += [(Path(name), FILE_RIGHTS) for name in DEVICES]
    for path, rights in [*allowed, (scratch, everything)]:
        try:
            handle = os.open(path, O_PATH)
        except OSError:
            continue
        granted = rights & (everything if path.is_dir() else everything & FILE_RIGHTS)
        call("syscall", ADD_RULE, ruleset, 1, struct.pack("=Qi", granted, handle), 0)
        os.close(handle)
    return ruleset


def enter(ruleset: int) -> None:
    call("prctl", NO_NEW_PRIVILEGES, 1, 0, 0, 0)
    call("syscall", RESTRICT_SELF, ruleset, 0)
    os.close(ruleset)
    if os.geteuid() == 0:
        # Keep only root's right to ignore file modes, which it may need to import packages.
        header, kept = struct.pack("Ii", 0x20080522, 0), 0b10
        try:
            call("capset", header, struct.pack("6I", kept, kept, 0, 0, 0, 0))
        except OSError:
            call("capset", header, bytes(24))
