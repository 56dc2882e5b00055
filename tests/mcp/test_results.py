import base64

import pytest
from mcp import types

from desktop_app.mcp import results


def converted(*blocks, structured=None):
    content = [{"type": "text", "text": block} if isinstance(block, str) else block for block in blocks]
    return results.of_call(types.CallToolResult.model_validate({"content": content, "structuredContent": structured}))


def embedded(content, kind):
    resource = {"uri": "notes://1", "mimeType": kind, "blob": base64.b64encode(content).decode()}
    return {"type": "resource", "resource": resource}


@pytest.mark.parametrize(
    ("texts", "structured", "expected"),
    [
        (["Found 2 notes."], {"ids": [4, 7]}, 'Found 2 notes.\n{"ids": [4, 7]}'),
        ([], {"name": "café"}, '{"name": "café"}'),
        (['{ "b":2, "a":1 }'], {"a": 1, "b": 2}, '{ "b":2, "a":1 }'),
        (["Added."], {"result": "Added."}, "Added."),
        (["4", "7"], {"result": [4, 7]}, "4\n7"),
        (["4"], {"result": [4, 7]}, '4\n{"result": [4, 7]}'),
        ([], {"result": []}, '{"result": []}'),
    ],
)
def test_structured_content_is_kept_unless_the_text_says_the_same(texts, structured, expected):
    assert converted(*texts, structured=structured).text == expected


def test_resources_arrive_with_their_address_and_what_is_left_out_is_named():
    result = converted(
        embedded("a,é".encode(), "text/csv"),
        embedded(b"%PDF\xff", "application/pdf"),
        embedded(b"\x89PNG cut short", "image/png"),
        {"type": "audio", "data": "", "mimeType": "audio/wav"},
    )
    table, document, image, sound = result.lines
    assert table == "[The resource notes://1:]\na,é" and "application/pdf" in document and "audio" in sound
    assert "damaged" in image and not result.images
