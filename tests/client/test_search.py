import pytest

from desktop_app.client.queries import search
from desktop_app.client.queries.search import Group
from desktop_app.client.storage import deleting
from desktop_app.common.errors import RetinueError
from tests.support.model import say


def found(typed, group=Group.MESSAGES):
    while not search.catch_up():
        pass
    return [hit for hit in search.find(typed) if hit.group == group]


def test_words_are_found_as_people_type_them_and_nothing_is_query_syntax(rig, model):
    far = "filler " * 10_000
    model.script = {"root": [say(f"Café NEAR List<T> in shop/csv_export.py, 注文を輸出する. {far} lastword")]}
    rig.run()
    for typed in ("cafe", "CAF near", "list<t>", "csv_export.py", "輸出", "lastword", '"café', "café *", "NEAR("):
        assert len(found(typed)) == 1, typed
    for typed in ("", "*", '"', "café OR absent", "text:café", "\0", "\ud800", "afé"):
        assert not found(typed), typed
    assert found("lastword")[0].excerpt[1] == "lastword"


def test_a_deleted_run_is_forgotten_and_the_next_is_found(rig, model):
    model.script = {"root": [say("quince")], "next": [say("medlar")]}
    rig.run()
    assert found("quince")
    deleting.delete(deleting.stakes([rig.run_id]))
    rig.run("@next go")
    assert not found("quince")
    assert [hit.target_id for hit in found("medlar")] == [rig.run_id]


def test_a_plan_is_found_by_its_latest_text(rig):
    rig.open().bring("# Jam\n\nquince\n")
    assert [hit.title for hit in found("quince", Group.PLANS)] == ["Jam"]
    rig.bring("# Jam\n\nmedlar\n")
    assert not found("quince", Group.PLANS)
    assert found("medlar", Group.PLANS)


def test_a_damaged_index_is_built_again(rig, home):
    rig.run()
    assert found("done")
    (index,) = home.rglob("search*.db")
    index.write_text("not a database " * 999)
    with pytest.raises(RetinueError, match="damaged"):
        search.catch_up()
    assert found("done")
