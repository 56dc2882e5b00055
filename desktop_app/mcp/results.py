"""Turns what a server returns into text and images for a model. Importing this is slow."""

import base64
import contextlib
import json
from collections.abc import Sequence
from dataclasses import dataclass, field

from mcp import types

from desktop_app.common.errors import RetinueError
from desktop_app.domain import images
from desktop_app.domain.messages import Image

Resource = types.TextResourceContents | types.BlobResourceContents


@dataclass(slots=True)
class Result:
    lines: list[str] = field(default_factory=list)
    images: list[Image] = field(default_factory=list)
    has_links: bool = False
    is_error: bool = False

    @property
    def text(self) -> str:
        return "\n".join(self.lines).strip() or "[No output.]"

    def add_image(self, data: str, name: str) -> None:
        try:
            if self.is_error:
                raise RetinueError("An error holds only text.")
            if len(self.images) >= images.MOST_IMAGES:
                raise RetinueError("The result has too many.")
            self.images.append(images.from_base64(data, "It"))
        except RetinueError as error:
            self.lines.append(f"[{name} was left out. {error}]")
        else:
            self.lines.append(f"[{name} is attached.]")

    def add_resource(self, resource: Resource) -> None:
        kind = resource.mime_type or ""
        text = _text_of(resource)
        if text is not None:
            self.lines.append(f"[The resource {resource.uri}:]\n{text}")
        elif isinstance(resource, types.BlobResourceContents) and kind.startswith("image/"):
            self.add_image(resource.blob, f"The image {resource.uri}")
        else:
            self.lines.append(f"[The resource {resource.uri} was left out, since it is {kind or 'binary'}, not text.]")


def of_call(answer: types.CallToolResult) -> Result:
    """Convert a tool's result. This decodes images, so it is work for a thread."""
    result = Result(is_error=bool(answer.is_error))
    for block in answer.content:
        match block:
            case types.TextContent():
                result.lines.append(block.text)
            case types.ImageContent():
                result.add_image(block.data, "An image")
            case types.EmbeddedResource():
                result.add_resource(block.resource)
            case types.ResourceLink():
                facts = "; ".join(filter(None, [block.title or block.name, block.mime_type, block.description]))
                result.lines.append(f"[A link to the resource {block.uri} ({facts})]")
                result.has_links = True
            case _:
                result.lines.append(f"[Content of the type {block.type} was left out.]")
    structured = answer.structured_content
    texts = [block.text for block in answer.content if isinstance(block, types.TextContent)]
    if structured not in (None, {}) and not _is_among(structured, texts):
        result.lines.append(json.dumps(structured, ensure_ascii=False))
    return result


def of_resources(resources: Sequence[Resource]) -> Result:
    result = Result()
    for resource in resources:
        result.add_resource(resource)
    return result


def _text_of(resource: Resource) -> str | None:
    if isinstance(resource, types.TextResourceContents):
        return resource.text
    with contextlib.suppress(ValueError):
        text = base64.b64decode(resource.blob).decode()
        return None if "\0" in text else text
    return None


def _is_among(structured: object, texts: Sequence[str]) -> bool:
    """Tell whether the texts say the same: as JSON, or as the one value or list that the object wraps."""
    readings = [(text, _parsed(text)) for text in texts]
    if any(structured in each for each in readings):
        return True
    if not isinstance(structured, dict) or len(structured) != 1:
        return False
    (value,) = structured.values()
    if any(value in each for each in readings):
        return True
    is_list = isinstance(value, list) and 0 < len(value) == len(readings)
    return is_list and all(item in each for item, each in zip(value, readings, strict=True))


def _parsed(text: str) -> object:
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        return text
