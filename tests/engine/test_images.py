import base64
import io
import random

import PIL.Image
import pytest

from desktop_app.common.errors import RetinueError
from desktop_app.domain import images
from desktop_app.domain.messages import Call, Entry, EntryKind, Image
from desktop_app.engine.conversation import IMAGE_SIZE, Conversation

pytestmark = pytest.mark.sqlite_only


def encoded(picture, kind, **options):
    output = io.BytesIO()
    picture.save(output, kind, **options)
    return output.getvalue()


def opened(image):
    return PIL.Image.open(io.BytesIO(base64.b64decode(image.data)))


def test_a_small_image_is_sent_as_it_is_with_the_type_of_its_content():
    content = encoded(PIL.Image.new("RGB", (8, 8)), "JPEG")
    assert images.from_bytes(content, "a.png") == Image("image/jpeg", base64.b64encode(content).decode())


@pytest.mark.parametrize("kind", ["GIF", "WEBP", "BMP"])
def test_other_types_become_png(kind):
    image = images.from_bytes(encoded(PIL.Image.new("RGB", (8, 4)), kind), "a")
    assert (image.media_type, opened(image).format, opened(image).size) == ("image/png", "PNG", (8, 4))


def test_a_large_image_is_reduced_and_a_photo_turned_upright():
    assert opened(images.from_bytes(encoded(PIL.Image.new("L", (4000, 100)), "PNG"), "a")).size == (2000, 50)
    noise = PIL.Image.frombytes("RGB", (700, 600), random.Random(1).randbytes(700 * 600 * 3))
    assert len(base64.b64decode(images.from_bytes(encoded(noise, "BMP"), "a").data)) <= 1_000_000
    exif = PIL.Image.Exif()
    exif[0x0112] = 6
    assert opened(images.from_bytes(encoded(PIL.Image.new("RGB", (8, 4)), "JPEG", exif=exif), "a")).size == (4, 8)


@pytest.mark.parametrize("content", [b"", b"<svg/>", encoded(PIL.Image.linear_gradient("L"), "PNG")[:200]])
def test_a_damaged_image_is_refused_by_name(content):
    with pytest.raises(RetinueError, match=r"sketch\.png is damaged"):
        images.from_bytes(content, "sketch.png")


def screenshots(count):
    for number in range(count):
        yield Entry.reply(calls=[Call(str(number), "look", "{}")])
        yield Entry.result("Seen.", call_id=str(number), images=[Image("image/png", str(number))])


def test_a_conversation_keeps_its_newest_images_and_counts_them():
    conversation = Conversation(screenshots(21))
    assert [image.data for entry in conversation.history for image in entry.images] == [str(n) for n in range(11, 21)]
    assert "left out" in conversation.history[1].text
    assert 10 * IMAGE_SIZE < conversation.recent_size < 11 * IMAGE_SIZE
    assert conversation.repeats == 0
    conversation.add(Entry.of(EntryKind.TRIM, detail={"length": 1000}))
    assert conversation.image_count == 0
