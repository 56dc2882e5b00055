"""The one thread that creates every sandbox's namespaces on Linux.

It lasts as long as the program, because `--die-with-parent` follows the thread that started bubblewrap.
"""

from concurrent.futures import ThreadPoolExecutor

LAUNCHER = ThreadPoolExecutor(max_workers=1, thread_name_prefix="sandbox")
