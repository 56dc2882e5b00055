import pytest

from desktop_app.plans import read_outline, tick_steps

TODOS = "---\nname: 小屋 🛖\ntodos:\n{}\n---\n"


@pytest.mark.parametrize(
    ("text", "id", "old", "new"),
    [
        ("- [ ] Saw [ ]\n- [ ] Nail\n", "1", "- [ ] Saw", "- [x] Saw"),
        ("- [ ] 1. Walls\n\t* [-]* 1.1 Saw", "1.1", "[-]", "[x]"),
        ("- [] Saw", "1", "[]", "[x]"),
        ("- [ ] 1. Saw\n- [ ] 1. Nail", "1-2", "[ ] 1. Nail", "[x] 1. Nail"),
        ("## T01 [ ] Saw\n- [ ] Long\n", "T01", "T01 [ ]", "T01 [x]"),
        ("## Task 1: Saw\n- [ ] Long\n- [X] Wide\n- [ ] Short\n", "1", "[ ]", "[x]"),
        ("## Task 1: Saw\n**Status**: in progress\n", "1", "in progress", "done"),
        ("## Step 1: Saw\n## Step 2: Nail\n", "2", "Step 2:", "Step 2: [x]"),
        ("1. Saw\n2. Nail\n3. Sand\n", "2", "Nail", "[x] Nail"),
        ("1. Saw\n2. 1. Nail\n", "2", "Nail", "[x] Nail"),
        ("- T01 Saw\n- T02 Nail\n", "T01", "T01", "T01 [x]"),
        (TODOS.format("- {id: a, content: 切る 🪚, status: pending}"), "a", "pending", "completed"),
        (TODOS.format("\t- id: a\n\t\tstatus: 'pending' # soon"), "a", "pending", "completed"),
        (TODOS.format("- id: a\n  status:"), "a", "status:", "status: completed"),
        (TODOS.format("  - id: a"), "a", "id: a", "status: completed\n    id: a"),
        (
            '{"tasks": [{"id": 1, "status": "review", "subtasks": [{"id": 1, "status":"pending"}]}]}',
            "1.1",
            "pending",
            "done",
        ),
        ('{"tasks": [{"id": 1}]}', "1", '"id"', '"status": "done", "id"'),
    ],
)
@pytest.mark.parametrize(("encoding", "newline"), [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("utf-16", "\r\n")])
def test_a_step_is_ticked_in_its_files_manner(text, id, old, new, encoding, newline):
    def saved(text):
        return text.replace("\n", newline).encode(encoding)

    ticked = text.replace(old, new)
    assert tick_steps(saved(text), [id]) == saved(ticked)
    expected = [(step.id, step.title, step.id == id) for step in read_outline(text).steps]
    assert [(step.id, step.title, step.done) for step in read_outline(ticked).steps] == expected


@pytest.mark.parametrize(
    ("title", "encoding"),
    [
        ("Préparer la façade côté forêt", "cp1252"),
        ("Подготовить стены и крышу", "cp1251"),
        ("为小屋的墙壁锯好木板", "gbk"),
        ("小屋の壁に使う板を切る", "cp932"),
    ],
)
def test_older_encodings_keep_their_bytes(title, encoding):
    data = (f"- [ ] {title}\r\n" * 3).encode(encoding)
    assert tick_steps(data, ["1", "2"]) == data.replace(b"[ ]", b"[x]", 2)


def test_done_and_unknown_steps_change_nothing():
    assert tick_steps(b"- [X] Saw\n- [ ] Nail", ["1", "7"]) == b"- [X] Saw\n- [ ] Nail"
