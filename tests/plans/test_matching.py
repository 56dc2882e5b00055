import pytest

from desktop_app.plans import read_outline
from desktop_app.plans.matching import match, wording


def steps(lines):
    return read_outline("".join(f"- [ ] {line}\n" for line in lines.split("|"))).steps


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("Dig|Fill", "Survey|Dig|Fill", {"1": "2", "2": "3"}),
        ("Dig|Fill|Sow", "Sow|Dig", {"1": "2", "3": "1"}),
        ("Dig|Paint the north wall", "Dig|Buy paint|Paint the north wall red", {"1": "1", "2": "3"}),
        ("Dig|Fill|Sow", "Dig|Something else|Sow", {"1": "1", "2": "2", "3": "3"}),
        ("Dig|Fill|Sow", "Dig|One thing|Another|Sow", {"1": "1", "3": "4"}),
        ("Dig|Test|Fill|Test", "Survey|Test|Dig|Test|Fill|Test", {"1": "3", "2": "4", "3": "5", "4": "6"}),
        ("Dig|Test|Fill|Test", "Fill|Test", {"3": "1", "4": "2"}),
        ("T001 Dig|T002 Fill", "T001 Survey|T002 Dig|T003 Fill", {"T001": "T002", "T002": "T003"}),
        ("T001 Dig|T002 Fill", "T001 Dig|T009 Rake|T002 Level it", {"T001": "T001", "T002": "T002"}),
        ("T001 Dig|T002 Fill", "T001 Dig|T009 Rake", {"T001": "T001"}),
    ],
)
def test_a_step_is_known_by_its_words_before_its_id(old, new, expected):
    assert match(steps(old), steps(new)) == expected


def test_a_steps_own_id_is_no_part_of_its_wording_but_the_same_number_in_its_title_is():
    assert wording("### Task 2: Dig", "2") == wording("### Task 3: Dig", "3")
    assert wording("- [ ] Dig 2 holes", "2") != wording("- [ ] Dig 3 holes", "3")
