"""What a model is known to refuse, and a request without it."""

import dataclasses
from dataclasses import dataclass

from desktop_app.domain.messages import Call, Entry, Image
from desktop_app.instructions.roles import SERVER_PREFIX
from desktop_app.providers.fitting.tools import Dialect, Offered, offered
from desktop_app.providers.protocol import Request, Response, ToolSpec

Concession = tuple[str, object]  # one thing that is given up: its kind, and which one of that kind
Concessions = frozenset[Concession]
NONE: Concessions = frozenset()
ALL_IMAGES: Concession = ("images", None)
_NO_IMAGES = "[An image is left out here, because this model takes no images.]"
_BAD_IMAGE = "[An image is left out here, because the model's server refused it.]"


def of_effort(request: Request) -> Concessions:
    return frozenset([("effort", request.effort)] if request.effort else [])


def of_limit(request: Request) -> Concessions:
    return frozenset([("limit", request.max_reply_tokens)] if request.max_reply_tokens else [])


def of_image(image: Image) -> Concession:
    return "image", hash(image)


def simplified(tool: ToolSpec) -> Concession:
    return "simplified", (tool.name, tool.size)


def left_out(tool: ToolSpec) -> Concession:
    return "left out", (tool.name, tool.size)


def is_served(tool: ToolSpec) -> bool:
    """Tell whether a tool is an MCP server's. Retinue's own have schemas that every provider takes."""
    return tool.name.startswith(SERVER_PREFIX)


@dataclass(frozen=True, slots=True)
class Fitted:
    request: Request  # as it is sent
    renaming: dict[str, Offered]  # the tools with properties under other names
    warnings: tuple[str, ...]

    def restored(self, response: Response) -> Response:
        """Give the reply's calls their tools' own property names, and add the warnings."""
        if not self.renaming and not self.warnings:
            return response
        calls = [
            self.renaming[call.name].as_own(call) if call.name in self.renaming else call
            for call in response.reply.calls
        ]
        warnings = (*self.warnings, *response.warnings)
        return dataclasses.replace(response, reply=response.reply.with_calls(calls), warnings=warnings)


def fit(request: Request, made: Concessions, dialect: Dialect) -> Fitted:
    if not made and not any(map(is_served, request.tools)):
        return Fitted(request, {}, ())
    model = request.model
    warnings = []
    if made & of_effort(request):
        warnings.append(f"{model} refuses the effort {request.effort}, so it reasons as it does by default.")
        request = dataclasses.replace(request, effort=None)
    if made & of_limit(request):
        warnings.append(f"{model} refuses max_reply_tokens = {request.max_reply_tokens}, so its own limit applies.")
        request = dataclasses.replace(request, max_reply_tokens=None)

    tools = []
    renaming = {}
    for tool in request.tools:
        if not is_served(tool):
            tools.append(tool)
        elif left_out(tool) in made:
            warnings.append(f"The tool {tool.name} is left out, because {model} refuses its schema.")
        else:
            offer = offered(tool, Dialect.SIMPLEST if simplified(tool) in made else dialect)
            tools.append(offer.spec)
            if offer.own_names:
                renaming[tool.name] = offer

    history = [_with_offered_names(_with_images_taken(entry, made), renaming) for entry in request.history]
    if any(len(sent.images) < len(entry.images) for sent, entry in zip(history, request.history, strict=True)):
        refusal = "takes no images" if ALL_IMAGES in made else "refused an image"
        warnings.append(f"{model} {refusal}, so it got a line of text instead.")
    return Fitted(dataclasses.replace(request, history=history, tools=tools), renaming, tuple(warnings))


def _with_images_taken(entry: Entry, made: Concessions) -> Entry:
    if ALL_IMAGES in made:
        return entry.without_images(_NO_IMAGES)
    kept = [image for image in entry.images if of_image(image) not in made]
    if len(kept) == len(entry.images):
        return entry
    bare = entry.without_images(_BAD_IMAGE)
    return dataclasses.replace(bare, parts=(*bare.parts, *kept))


def _with_offered_names(entry: Entry, renaming: dict[str, Offered]) -> Entry:
    def as_offered(call: Call) -> Call:
        return renaming[call.name].as_offered(call) if call.name in renaming else call

    return entry.with_calls(map(as_offered, entry.calls)) if renaming and entry.calls else entry
