"""The tool that reads a web page."""

from typing import Any

from pydantic import BaseModel, Field

from desktop_app.common.threads import in_daemon_thread
from desktop_app.domain import images
from desktop_app.tools.paging import page
from desktop_app.tools.tool import Content, Context, Tool


class FetchUrl(BaseModel):
    url: str = Field(max_length=4000)
    offset: int | None = Field(None, ge=0)


async def _fetch_url(context: Context, call: FetchUrl) -> str | Content:
    from desktop_app.workspace.web.page_text import text_of  # its libraries are slow to import

    found = await context.fetch_page(call.url.strip())
    if found.media_type.startswith("image/") and "svg" not in found.media_type:
        image = await in_daemon_thread(images.from_bytes, found.content, call.url)
        return Content(f"The image at {found.url}:", (image,))
    text = await in_daemon_thread(text_of, found) or "[The page has no text. It may need JavaScript.]"
    return page(f"[Redirected to {found.url}]\n{text}" if found.redirected else text, call.offset or 0)


TOOLS: tuple[Tool[Any], ...] = (
    Tool("fetch_url", "Read a web page as text.", FetchUrl, _fetch_url, repeatable=True, concurrent=True),
)
