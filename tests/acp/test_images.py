import pytest

from desktop_app.client.queries import reading
from desktop_app.domain.messages import Image
from desktop_app.store.steps import notes

pytestmark = pytest.mark.sqlite_only


@pytest.mark.parametrize("takes_images", [True, False])
def test_an_image_goes_once_to_a_program_that_takes_images(rig, outside, takes_images):
    outside.configure(**outside.program, env={"TAKES_IMAGES": "1"} if takes_images else {})
    outside.script(a=[[["say", "Thinking"], ["wait"]], [["stop", "cancelled"]]])
    run_id = rig.start("", plans=["- [ ] @a Paint the wall\n"])
    rig.until(lambda: outside.prompts("a"))
    notes.add(run_id, "In this colour.", [Image("image/png", "AAAA")])
    (step,) = rig.finish().children
    sent = [{"type": "image", "data": "AAAA", "mimeType": "image/png"}] * takes_images
    assert [line["images"] for line in outside.heard("prompt")] == [[], sent, []]
    assert any("takes no images" in entry.text for entry in reading.transcript(step.id)) != takes_images
