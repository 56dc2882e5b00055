"""Room on the data folder's disk."""

from pathlib import Path

from desktop_app.common import paths

RESERVE_BYTES = 8 * 2**20
was_full = False  # a write has met a full disk, and the engine has yet to pause its runs


def keep_reserve() -> bool:
    """Set space aside, so that on a full disk there is room to store work in flight and the pause."""
    reserve = _reserve_file()
    try:
        if not reserve.exists() or reserve.stat().st_size < RESERVE_BYTES:
            reserve.write_bytes(bytes(RESERVE_BYTES))
    except OSError:
        reserve.unlink(missing_ok=True)
        return False
    return True


def spend_reserve() -> bool:
    """Delete the reserve file, and return whether that made room."""
    existed = _reserve_file().exists()
    _reserve_file().unlink(missing_ok=True)
    return existed


def full_reason(folder: Path) -> str:
    return f"The disk that holds {folder} is full. Free some space, then resume."


def _reserve_file() -> Path:
    return paths.data_folder() / "reserve"
