"""The one thread that starts every sandboxed process on Linux.

It lasts as long as the program, because `--die-with-parent` follows the thread that started bubblewrap. It also gives
up the host's abstract sockets, for itself and all that it starts, since those have no path to hide.
"""

import ctypes
import os
import struct
from concurrent.futures import ThreadPoolExecutor

_CREATE_RULESET, _RESTRICT_SELF = 444, 446  # Landlock's system calls
_SCOPE_ABSTRACT_SOCKETS = 1
_SET_NO_NEW_PRIVILEGES = 38


def _give_up_abstract_sockets() -> bool:
    """False where Landlock is off or older than Linux 6.12."""
    libc, word = ctypes.CDLL(None), ctypes.c_long
    attributes = struct.pack("QQQ", 0, 0, _SCOPE_ABSTRACT_SOCKETS)
    ruleset = libc.syscall(word(_CREATE_RULESET), attributes, word(len(attributes)), word(0))
    if ruleset < 0:
        return False
    try:
        libc.prctl(_SET_NO_NEW_PRIVILEGES, word(1), word(0), word(0), word(0))
        return bool(libc.syscall(word(_RESTRICT_SELF), word(ruleset), word(0)) == 0)
    finally:
        os.close(ruleset)


LAUNCHER = ThreadPoolExecutor(max_workers=1, thread_name_prefix="sandbox")
SHUTS_OUT_ABSTRACT_SOCKETS = LAUNCHER.submit(_give_up_abstract_sockets)
