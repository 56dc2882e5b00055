"""What a `status` field means."""

import re

from desktop_app.plans import vocabulary as words


def is_done(status: str) -> bool:
    return re.fullmatch(words.DONE, status, re.IGNORECASE) is not None


def is_dropped(status: str) -> bool:
    return re.fullmatch(words.DROPPED, status, re.IGNORECASE) is not None
