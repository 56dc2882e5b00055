"""Threads for file work, kept apart from the loop's own so that a slow search holds up nothing else."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

Result = TypeVar("Result")

_THREADS = ThreadPoolExecutor(max_workers=32, thread_name_prefix="files")


async def off_loop(work: Callable[[], Result]) -> Result:
    return await asyncio.get_running_loop().run_in_executor(_THREADS, work)
