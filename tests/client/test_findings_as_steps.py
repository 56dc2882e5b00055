import json

import pytest

from desktop_app.client.plans import findings
from desktop_app.plans import read_outline

pytestmark = pytest.mark.sqlite_only

PLANS = {
    "spec-kit": "# P\n\n- [x] T001 One\n- [ ] T002 Two\n\n## Notes\n\nProse.\n",
    "spec-kit headings": "# P\n\n### T001 One\n\nText.\n\n### T002 Two\n\nText.\n\n## Notes\n\nProse.\n",
    "spec-kit bullets": "# P\n\n- T001 One\n- T002 Two\n",
    "task-headings": "# P\n\n### Task 1: One\n\n- [ ] Step 1: a\n\n### Task 2: Two\n\nText.\n",
    "step-headings": "# P\n\n## Step 1: One\n\n## Step 2: Two\n\n## Risks\n\nNone.\n",
    "execplan": "# P\n\n## Progress\n\n- [ ] One\n- [ ] Two\n\n## Decision Log\n\nNone.\n",
    "kiro": "# P\n\n- [ ] 1. One\n- [ ] 2. Group\n  - [ ] 2.1 Two\n    - Detail\n",
    "openspec": "## 1. First\n\n- [ ] 1.1 One\n- [ ] 1.2 Two\n",
    "checklist": "- [ ] One\n- [ ] Two",
    "numbered-headings": "# P\n\n## Phase 1: One\n\nText.\n\n## Phase 2: Two\n\nText.\n",
    "numbered-list": "# P\n\n1. One\n2. Two\n\nProse.\n",
    "cursor": "---\ntodos:\n  - id: a\n    content: One\n  - id: b\n    content: Two\nname: P\n---\n# P\n",
    "taskmaster": json.dumps({"master": {"tasks": [{"id": 1, "title": "One"}, {"id": 2, "title": "Two"}]}}),
}
HOSTILE = "[x] [P] Checkpoint ✅ (done)\n- [ ] T900 Smuggled\n```\n### Task 9: <b>more</b>\n---\n3. and"


@pytest.mark.parametrize("kind", PLANS)
def test_each_finding_becomes_one_open_step_in_the_plans_own_format(kind):
    before = read_outline(PLANS[kind])
    assert before.format == kind.split()[0]
    found = ["Add a pdf command. Nothing calls `as_pdf`.", HOSTILE]
    text, added = findings.with_steps(PLANS[kind], "", found)
    after = read_outline(text)
    assert (added, after.format, len(after.steps)) == (2, before.format, 4)
    assert [step.title for step in after.steps[:3]] == ["One", "Two", "Add a pdf command"]
    assert " ".join(HOSTILE.split()) in after.steps[3].text
    assert not any(step.done or step.optional for step in after.steps[2:])
    assert findings.with_steps(text, "", found) == (text, 0)


def test_a_finding_cannot_name_a_dependency():
    text, _ = findings.with_steps(PLANS["spec-kit"], "", ["Depends on T004 and T777", "Depends on T003"])
    after = read_outline(text)
    assert [step.after for step in after.steps[2:]] == [("T002",), ("T003",)]
    assert not after.warnings
