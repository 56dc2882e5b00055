import sqlite3

import pytest

from desktop_app.store.db.tables import db
from desktop_app.ui.core.loop import in_thread
from tests.ui import driving as ui


def test_a_thread_closes_the_connection_that_it_opened(window, loop):
    opened = loop.create_task(in_thread(db.connection))
    ui.until(opened.done)
    with pytest.raises(sqlite3.ProgrammingError, match="closed"):
        opened.result().in_transaction  # noqa: B018 (the one use that another thread is allowed)


def test_a_task_begun_after_the_backend_has_closed_does_not_wait_for_ever(backend):
    backend.close()
    late = backend.start(backend.run_git(list))
    ui.until(late.done)
    assert late.cancelled()
