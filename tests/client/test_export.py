import json

import pytest
from markdown_it import MarkdownIt

from desktop_app.client.queries import export
from desktop_app.common.errors import RetinueError
from tests.support.model import call, say

pytestmark = pytest.mark.sqlite_only

MARKUP = "<img src=x> ![plan](https://docs.invalid/plan.png) a|b *c* List<T>"
PLAN = "# Export <b>all</b>\n\n- [ ] T001 [P] Read a|b <i>now</i> @a\n- [ ] T002 [P] Write @b\n"


def test_an_export_holds_every_result_as_text(rig, model, tmp_path):
    result = f"Größe\n```\n{MARKUP}\n````\n# No heading"
    model.script = {"a": [call("search", pattern="`<b>`"), say(result)], "b": [call("give_up", reason=MARKUP)]}
    root = rig.run("", plans=[PLAN])
    for name in ("run.md", "run.JSON"):
        export.save(rig.session, root.id, tmp_path / name)

    first, second = json.loads((tmp_path / "run.JSON").read_text(encoding="utf-8"))["children"]
    assert (first["result"], second["status"]) == (result, "failed")
    assert MARKUP in second["error"]
    tokens = MarkdownIt("commonmark").enable("table").parse((tmp_path / "run.md").read_text(encoding="utf-8"))
    kinds = [each.type for token in tokens for each in [token, *(token.children or ())]]
    assert not {"html_inline", "html_block", "image", "link_open", "em_open"} & set(kinds)
    assert (kinds.count("heading_open"), kinds.count("td_open")) == (3, 10)
    assert [token.content for token in tokens if token.type == "fence"].count(result + "\n") == 1

    with pytest.raises(RetinueError, match="cannot be written: No such file"):
        export.save(rig.session, root.id, tmp_path / "gone" / "run.md")
