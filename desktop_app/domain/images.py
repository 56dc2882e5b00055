"""Turns bytes into an image that every provider accepts. Each image in a conversation comes through here."""

import base64
import io
from typing import TYPE_CHECKING

from desktop_app.common.errors import RetinueError
from desktop_app.domain.messages import Image

if TYPE_CHECKING:
    from PIL.Image import Image as Picture

SUFFIXES = (".png", ".jpg", ".jpeg", ".gif", ".webp", ".bmp")
LARGEST_INPUT = 20_000_000  # bytes
MOST_IMAGES = 20  # in one request, which is as many as the strictest provider takes
_FORMATS = ("PNG", "JPEG", "GIF", "WEBP", "BMP")
_SENT_AS_IS = ("PNG", "JPEG")  # local servers read no others
_MOST_PIXELS = 50_000_000
_LONGEST_SIDE = 2000
_LARGEST_OUTPUT = 1_000_000  # bytes, so that a request with the most images stays under 32 MB
_ORIENTATION = 0x0112  # the EXIF tag


def from_bytes(content: bytes, name: str) -> Image:
    """Check an image, and scale it down if it is large. Raise RetinueError, with `name`, if it cannot be used.

    A provider refuses a damaged image in every later request too, so each is decoded whole. That is work for a thread.
    """
    import PIL.Image

    if len(content) > LARGEST_INPUT:
        raise RetinueError(f"{name} is too large for an image: the limit is {LARGEST_INPUT // 10**6} MB.")
    too_many_pixels = RetinueError(f"{name} is too large: the limit is {_MOST_PIXELS // 10**6} million pixels.")
    try:
        with PIL.Image.open(io.BytesIO(content), formats=_FORMATS) as picture:
            if picture.width * picture.height > _MOST_PIXELS:
                raise too_many_pixels
            picture.load()
            is_small = max(picture.size) <= _LONGEST_SIDE and len(content) <= _LARGEST_OUTPUT
            if is_small and picture.format in _SENT_AS_IS and picture.getexif().get(_ORIENTATION, 1) == 1:
                return _image(str(picture.format), content)
            return _reduced(picture)
    except PIL.Image.DecompressionBombError:
        raise too_many_pixels from None
    except (OSError, SyntaxError, ValueError):
        raise RetinueError(f"{name} is damaged, or is not a PNG, JPEG, GIF, WebP or BMP image.") from None


def from_base64(data: str, name: str) -> Image:
    try:
        content = base64.b64decode(data)
    except ValueError:
        raise RetinueError(f"{name} is not valid base64.") from None
    return from_bytes(content, name)


def _reduced(picture: "Picture") -> Image:
    """Encode a picture, upright and on white, as a PNG if that is small enough and else as a JPEG."""
    import PIL.Image
    import PIL.ImageOps

    upright = PIL.ImageOps.exif_transpose(picture).convert("RGBA")
    flat = PIL.Image.new("RGB", upright.size, "white")
    flat.paste(upright, mask=upright)
    side = _LONGEST_SIDE
    while True:
        flat.thumbnail((side, side))
        for kind in _SENT_AS_IS:
            output = io.BytesIO()
            flat.save(output, kind, quality=85)
            if output.tell() <= _LARGEST_OUTPUT:
                return _image(kind, output.getvalue())
        side = max(flat.size) * 3 // 4


def _image(kind: str, content: bytes) -> Image:
    return Image(f"image/{kind.lower()}", base64.b64encode(content).decode())
