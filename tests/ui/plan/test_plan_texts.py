import random
import time

import pytest

from desktop_app.ui.diffs.lines import Mark, changed_ranges, compare
from desktop_app.ui.plan.change_notice import describe_change
from desktop_app.ui.plan.read_tab import PAGE_LENGTH, pages_of


@pytest.mark.parametrize("seed", range(12))
def test_the_changes_turn_the_old_text_into_the_new(seed):
    chance = random.Random(seed)
    old = [str(chance.randrange(chance.choice([3, 5000]))) for _ in range(chance.choice([8, 900]))]
    new = [line if chance.random() < 0.9 else "other" for line in old if chance.random() < 0.95]

    patched = list(old)
    for removed, added in reversed(changed_ranges(old, new)):
        patched[removed.start : removed.stop] = new[added.start : added.stop]

    assert patched == new


def test_a_changed_line_comes_with_its_neighbours_and_the_words_that_differ():
    rows = compare("a\nb\nc\nd\nadd a cache\ne\n", "a\nb\nc\nd\nadd no cache\ne\n", 100).rows

    assert [row.mark.value + row.text for row in rows] == ["Line 3", " c", " d", "−add a cache", "+add no cache", " e"]
    assert [row.text[row.stressed.start : row.stressed.stop] for row in rows if row.mark == Mark.ADDED] == ["no"]


def test_large_texts_with_scattered_edits_are_compared_quickly():
    old = [f"line {n}" if n % 3 else "" for n in range(200_000)]
    new = [f"edit {n}" if n % 100 == 1 else line for n, line in enumerate(old)]

    started = time.process_time()
    found = compare("\n".join(old), "\n".join(new), 500)

    assert time.process_time() - started < 5
    assert (found.added, found.removed, len(found.rows), found.cut) == (2000, 2000, 500, True)


def test_a_summary_counts_steps_and_lines():
    old = "- [ ] T001 Schema\n- [ ] T002 Writer\n- [ ] T003 Route\n"
    new = "- [x] T001 Schema\n- [ ] T002 Streaming writer\n- [ ] T004 Button\n- [ ] T005 Guide\n"

    assert describe_change(old, new) == "2 steps added, 1 removed, 1 changed, 1 ticked · +4 −3 lines"


def test_a_step_inserted_in_a_checklist_does_not_change_those_below_it():
    assert describe_change("- [ ] b\n- [ ] c\n", "- [ ] a\n- [ ] b\n- [ ] c\n") == "1 step added · +1 −0 lines"


def test_a_code_block_longer_than_a_page_is_code_on_every_page():
    pages = pages_of("```python\n" + "print(1)\n" * 20_000 + "```\n\nThe end.")

    assert len(pages) > 2
    assert all(page.startswith("```python\n") and len(page) < PAGE_LENGTH + 100 for page in pages)
    assert sum(page.count("print(1)") for page in pages) == 20_000
