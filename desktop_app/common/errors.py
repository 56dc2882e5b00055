"""The one kind of error that is shown to people and models as it is."""


class RetinueError(Exception):
    """An error whose message is a sentence that names the cause."""


class UnknownOutcomeError(RetinueError):
    """A side effect was started, and it is not known whether it finished."""
