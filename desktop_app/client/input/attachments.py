"""Images that a person attaches, and the form in which texts go along with a message."""

import re
from collections.abc import Sequence
from pathlib import Path

from desktop_app.common.errors import RetinueError
from desktop_app.domain import images
from desktop_app.domain.messages import Image

IMAGE_SUFFIXES = images.SUFFIXES
MOST_IMAGES = images.MOST_IMAGES // 2  # in one message
_CLOSING = "\n</attached>"
_BLOCK = re.compile(rf'\n\n<attached name="([^\n]*)">\n(.*?){_CLOSING}', re.DOTALL)


def is_image(path: Path) -> bool:
    return path.suffix.lower() in IMAGE_SUFFIXES


def image_from_file(path: Path) -> Image:
    """Read an image, scaled down if it is large. This blocks."""
    try:
        if path.exists() and not path.is_file():  # reading a pipe might never end
            raise RetinueError(f"{path} is not an image file.")
        with path.open("rb") as file:
            return images.from_bytes(file.read(images.LARGEST_INPUT + 1), path.name)
    except OSError as error:
        raise RetinueError(f"{path} cannot be read: {error.strerror}.") from None


def pasted_image(content: bytes) -> Image:
    return images.from_bytes(content, "The pasted image")


def check_count(count: int) -> None:
    if count > MOST_IMAGES:
        raise RetinueError(f"A message can have {MOST_IMAGES} images at most.")


def with_texts(message: str, texts: Sequence[tuple[str, str]]) -> str:
    """Put named texts after a message. None can close its own quotation."""
    quoted = [(" ".join(name.split()), text.replace(_CLOSING, "\n<\\/attached>")) for name, text in texts]
    return message + "".join(f'\n\n<attached name="{name}">\n{text}{_CLOSING}' for name, text in quoted)


def without_texts(message: str) -> tuple[str, list[tuple[str, str]]]:
    """Undo `with_texts`."""
    start = message.find('\n\n<attached name="')
    position = start
    texts = []
    while start >= 0 and (block := _BLOCK.match(message, position)):
        texts.append((block[1], block[2]))
        position = block.end()
    return (message[:start], texts) if texts and position == len(message) else (message, [])
