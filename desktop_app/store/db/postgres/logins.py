"""Keeps the exit apart from logins on daemon threads.

At exit the driver's OpenSSL frees its state, and a thread that is still hashing a password then crashes the process.
"""

import atexit
import threading
from collections.abc import Iterator
from concurrent.futures import Future, wait
from contextlib import contextmanager

_GRACE_SECONDS = 2  # one that takes longer is waiting for the network, which is harmless
_gate = threading.RLock()
_under_way: set[Future[None]] = set()


@contextmanager
def logging_in() -> Iterator[None]:
    with _gate:
        _under_way.add(ended := Future[None]())
    try:
        yield
    finally:
        _under_way.discard(ended)
        ended.set_result(None)


@atexit.register
def _let_them_end() -> None:
    _gate.acquire()  # for good, so that no other thread begins one
    wait(_under_way.copy(), _GRACE_SECONDS)
