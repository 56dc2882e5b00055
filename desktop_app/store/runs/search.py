"""Full-text search of transcripts and plans.

The index is an SQLite file of its own, which a client catches up when a person searches. So the engine writes
nothing for it, it never holds the store's lock, and losing it costs only the time to build it again.
"""

import contextlib
import json
import re
import sqlite3
from collections import Counter
from collections.abc import Iterator
from enum import StrEnum
from pathlib import Path
from typing import Any, NamedTuple

from desktop_app.domain.messages import Entry, EntryKind, ResultStatus, clean_text
from desktop_app.store.agents import entries, queries
from desktop_app.store.db import erasing, sql
from desktop_app.store.db.database import snapshot
from desktop_app.store.db.errors import StoreError
from desktop_app.store.db.tables import HistoryEntry, Plan, PlanVersion, Run, tuples
from desktop_app.store.engines.node import folder

MARK = "\x02"
END_MARK = "\x03"  # around each match in an excerpt
_FILE = "search-1.db"  # another schema gets another file
_SCHEMA = """
PRAGMA journal_mode = WAL;
PRAGMA synchronous = NORMAL;
CREATE TABLE IF NOT EXISTS piece (id INTEGER PRIMARY KEY, source, owner, agent_id, entry_id, call_id);
CREATE INDEX IF NOT EXISTS piece_owner ON piece (owner);
CREATE INDEX IF NOT EXISTS piece_call ON piece (agent_id, call_id) WHERE call_id IS NOT NULL;
CREATE TABLE IF NOT EXISTS run (id PRIMARY KEY, entry_id, at);
CREATE TABLE IF NOT EXISTS plan (id PRIMARY KEY, version);
CREATE VIRTUAL TABLE IF NOT EXISTS words USING fts5(text, tokenize = 'unicode61 remove_diacritics 2');
"""
_BATCH = 1000
_PIECE = re.compile(r".{1,20000}(?:\s|\Z)|.{20000}", re.DOTALL)  # an excerpt costs a pass over its piece
_OUTPUT_LENGTH = 4000
_MOST_TERMS = 12
_CANDIDATES = 2000
_HITS_OF_ONE_AGENT = 3
# Chinese, Japanese and Korean have no spaces between words, so each sign is made a word.
_UNSPACED = re.compile("([\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af])")
_GAP = "\u200b"


class Source(StrEnum):
    MESSAGE = "message"
    COMMAND = "command"
    OUTPUT = "output"  # the end of a command's, or the error of any tool
    PLAN = "plan"


class Match(NamedTuple):
    source: Source
    owner: str  # a run's ID, or a plan's
    agent_id: str | None
    entry_id: int | None
    excerpt: str


def catch_up() -> bool:
    """Index a batch of what is new, and return whether nothing is left."""
    with _index(writing=True) as index:
        return _catch_up(index)


def erase_deleted() -> None:
    """Take deleted runs and plans out of the index, and leave none of their words in its file."""
    if _path().exists():
        with _index(writing=True) as index:
            _drop_stale_runs(index)
            _index_plans(index)
            index.execute("INSERT INTO words (words) VALUES ('optimize')")  # until then, words are only marked as gone
        erasing.compact(_path())


def find(typed: str, source: Source, most: int) -> list[Match]:
    """Find the newest pieces that have every word typed, or a word that starts with it."""
    terms = [term for term in _prepared(typed).split() if any(map(str.isalnum, term))][:_MOST_TERMS]
    if not terms:
        return []
    query = " ".join('"{}"*'.format(term.replace('"', '""')) for term in terms)  # quoted, so nothing is syntax
    with _index() as index:
        candidates = index.execute(
            "SELECT id, owner, agent_id, entry_id FROM words CROSS JOIN piece ON id = words.rowid"
            " WHERE words MATCH ? AND source = ? ORDER BY words.rowid DESC LIMIT ?",
            (query, source.value, _CANDIDATES),
        )
        chosen: dict[tuple[str, int | None], Any] = {}
        per_agent = Counter[str]()
        for row in candidates:
            _, owner, agent_id, entry_id = row
            if (owner, entry_id) not in chosen and per_agent[agent_id or owner] < _HITS_OF_ONE_AGENT:
                chosen[owner, entry_id] = row
                per_agent[agent_id or owner] += 1
            if len(chosen) == most:
                break
        excerpts = dict(
            index.execute(  # the plus keeps it to one pass over the matches
                "SELECT rowid, snippet(words, 0, ?, ?, '…', 24) FROM words"
                " WHERE words MATCH ? AND +rowid IN (SELECT value FROM json_each(?))",
                (MARK, END_MARK, query, json.dumps([row[0] for row in chosen.values()])),
            )
        )
    return [
        Match(source, owner, agent_id, entry_id, excerpts[piece_id].replace(_GAP, ""))
        for piece_id, owner, agent_id, entry_id in chosen.values()
    ]


def _path() -> Path:
    return folder() / _FILE


@contextlib.contextmanager
def _index(*, writing: bool = False) -> Iterator[sqlite3.Connection]:
    path = _path()
    try:
        path.touch(mode=0o600)
        with contextlib.closing(sqlite3.connect(path, timeout=30)) as index, index:
            index.executescript(_SCHEMA)
            index.execute("BEGIN IMMEDIATE" if writing else "BEGIN")
            yield index
    except (sqlite3.Error, OSError) as error:
        if getattr(error, "sqlite_errorcode", 0) & 0xFF not in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
            raise StoreError(f"Cannot use the search index {path}: {error}.") from error
        for file in path.parent.glob(f"{_FILE}*"):
            file.unlink(missing_ok=True)
        raise StoreError("The search index was damaged. It is built again when you next search.") from error


@snapshot
def _catch_up(index: sqlite3.Connection) -> bool:
    _drop_stale_runs(index)
    _index_plans(index)
    # From the runs that are left, since the store gives a deleted run's last IDs out again.
    (seen,) = index.execute("SELECT coalesce(max(entry_id), 0) FROM run").fetchone()
    rows = sql.select(HistoryEntry, "id > ? ORDER BY id LIMIT ?", seen, _BATCH)
    agents = queries.agents({row.agent_id for row in rows})
    reached = {}
    for row in rows:
        run_id = agents[row.agent_id].run_id
        reached[run_id] = run_id, row.id, row.at
        for source, words, command_id in _texts(index, row.agent_id, entries.decoded(row)):
            _add(index, words, source, run_id, row.agent_id, row.id, command_id)
    index.executemany("REPLACE INTO run VALUES (?, ?, ?)", reached.values())
    return len(rows) < _BATCH


def _texts(index: sqlite3.Connection, agent_id: str, entry: Entry) -> Iterator[tuple[Source, str, str | None]]:
    """Yield what is indexed of an entry. Files that an agent read are left out: they would bury what was said."""
    if entry.call_id is not None:
        key = agent_id, clean_text(entry.call_id)
        of_command = index.execute("SELECT 1 FROM piece WHERE agent_id = ? AND call_id = ?", key)
        if of_command.fetchone() or entry.status != ResultStatus.OK:
            yield Source.OUTPUT, entry.text[-_OUTPUT_LENGTH:], None
    elif entry.kind not in (EntryKind.TRIM, EntryKind.SUMMARY):
        yield Source.MESSAGE, entry.text, None
    for call in entry.calls:
        command = json.loads(call.arguments).get("command") if call.name == "shell" else None
        if isinstance(command, str):
            yield Source.COMMAND, command, call.id


def _index_plans(index: sqlite3.Connection) -> None:
    indexed = set(index.execute("SELECT * FROM plan"))
    stored = set(tuples(Plan.select(Plan.id, Plan.version)))
    for plan_id, _ in indexed - stored:
        _drop(index, "plan", plan_id)
    for plan_id, number in stored - indexed:
        if version := PlanVersion.get_or_none(PlanVersion.plan_id == plan_id, PlanVersion.number == number):
            text = version.content if version.title in version.content else f"{version.title}\n{version.content}"
            _add(index, text, Source.PLAN, plan_id)
            index.execute("INSERT INTO plan VALUES (?, ?)", (plan_id, number))


@snapshot
def _drop_stale_runs(index: sqlite3.Connection) -> None:
    indexed = {run_id for (run_id,) in index.execute("SELECT id FROM run")}
    for run_id in indexed - {run_id for (run_id,) in tuples(Run.select(Run.id))}:
        _drop(index, "run", run_id)
    last = index.execute("SELECT entry_id, at FROM run ORDER BY entry_id DESC").fetchone()
    if last and not HistoryEntry.select().where(HistoryEntry.id == last[0], HistoryEntry.at == last[1]).exists():
        for run_id in indexed:  # an older copy of the database has been put back
            _drop(index, "run", run_id)


def _drop(index: sqlite3.Connection, table: str, owner: str) -> None:
    index.execute("DELETE FROM words WHERE rowid IN (SELECT id FROM piece WHERE owner = ?)", (owner,))
    index.execute("DELETE FROM piece WHERE owner = ?", (owner,))
    index.execute(f"DELETE FROM {table} WHERE id = ?", (owner,))


def _add(
    index: sqlite3.Connection,
    text: str,
    source: Source,
    owner: str,
    agent_id: str | None = None,
    entry_id: int | None = None,
    call_id: str | None = None,
) -> None:
    row = source.value, owner, agent_id, entry_id, call_id and clean_text(call_id)
    for piece in _PIECE.findall(_prepared(text)):
        piece_id = index.execute("INSERT INTO piece VALUES (NULL, ?, ?, ?, ?, ?)", row).lastrowid
        index.execute("INSERT INTO words (rowid, text) VALUES (?, ?)", (piece_id, piece))


def _prepared(text: str) -> str:
    text = clean_text(text).replace(MARK, " ").replace(END_MARK, " ")
    return text if text.isascii() else _UNSPACED.sub(rf"{_GAP}\1{_GAP}", text)
