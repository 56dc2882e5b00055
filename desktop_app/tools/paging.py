"""Keeps a long text within what one result may hold, and says how to get the rest."""

from desktop_app.common.errors import RetinueError
from desktop_app.tools.tool import RESULT_LIMIT

_PAGE = RESULT_LIMIT - 200


def page(text: str, offset: int) -> str:
    if offset and offset >= len(text):
        raise RetinueError(f"The text has only {len(text)} characters.")
    end = offset + _PAGE
    more = f"\n[{len(text) - end} more characters: call again with offset={end}.]" if end < len(text) else ""
    return text[offset:end] + more


def shortened(text: str, length: int, result_id: str | None = None) -> str:
    """Cut a text down to its start and its end, where a log has its verdict.

    `result_id` is the ID under which read_result has the whole.
    """
    if len(text) <= length:
        return text
    head = length * 2 // 3
    tail = length // 3
    way = f": read_result(agent_id={result_id}, offset={head})" if result_id else ""
    return f"{text[:head]}\n[{len(text) - head - tail} characters left out{way}]\n{text[len(text) - tail :]}"
