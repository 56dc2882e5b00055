"""How the store refuses."""

from desktop_app.common.errors import RetinueError


class StoreError(RetinueError):
    pass


class AwayError(StoreError):
    def __init__(self, address: str) -> None:
        super().__init__(f"The database at {address} is away. Agents wait for it, and nothing is lost.")


class StaleLeaseError(Exception):
    """The agent has settled, parked or passed to another runner."""
