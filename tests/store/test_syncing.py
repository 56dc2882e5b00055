from desktop_app.store import feed
from desktop_app.store.db.tables import db
from desktop_app.store.feed import Kind
from tests.support.model import call

NORMAL, FULL = 1, 2


def test_an_intent_is_synced_at_once_though_the_entries_round_it_are_grouped(rig, model, monkeypatch):
    levels, emit = [], feed.emit

    def noting(kind, *arguments, **detail):
        levels.append((kind, db.execute_sql("PRAGMA synchronous").fetchone()[0]))
        emit(kind, *arguments, **detail)

    monkeypatch.setattr(feed, "emit", noting)
    model.script["root"] = [call("write_file", path="note", content="text")]
    rig.run()
    intent = levels.index((Kind.INTENT, FULL))
    assert levels[intent - 1] == levels[intent + 1] == (Kind.ENTRY, NORMAL)
    assert (Kind.RUN_STARTED, FULL) in levels
