"""The one kind of error that is shown to people and models as it is."""


class RetinueError(Exception):
    """Its message is a sentence that names the cause."""


class UnknownOutcomeError(RetinueError):
    """Something was begun, and its end was not seen."""
