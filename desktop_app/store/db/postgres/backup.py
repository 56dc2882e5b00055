"""Copies a cluster's schema beside it, so that renaming the copy restores it.

The copy stays on the server: it needs no client programs, and does not go with the worker that happened to make it.
"""

import itertools
from typing import Any

import psycopg
from psycopg.sql import SQL, Identifier

from desktop_app.store.db.postgres.connection import SCHEMA

_RELATIONS = f"""
    SELECT oid, relname, relkind, pg_get_userbyid(relowner) AS owner, relacl FROM pg_class
    WHERE relnamespace = '{SCHEMA}'::regnamespace AND relkind IN ('r', 'S')
"""
_GRANTEE = "CASE grantee WHEN 0 THEN 'PUBLIC' ELSE grantee::regrole::text END"
# Each query gives statements for the copy, in which the original's names are unqualified.
_FURNISHING = (
    f"""SELECT format('CREATE SEQUENCE %I', relname) FROM ({_RELATIONS}) r WHERE relkind = 'S'""",
    f"""SELECT format('SELECT setval(%L, last_value, is_called) FROM {SCHEMA}.%I', quote_ident(relname), relname)
        FROM ({_RELATIONS}) r WHERE relkind = 'S'""",
    f"""SELECT format('CREATE TABLE %1$I (LIKE {SCHEMA}.%1$I); INSERT INTO %1$I TABLE {SCHEMA}.%1$I', relname)
        FROM ({_RELATIONS}) r WHERE relkind = 'r'""",
    f"""SELECT format('ALTER TABLE %I ALTER %I SET DEFAULT %s', relname, attname, pg_get_expr(adbin, adrelid))
        FROM ({_RELATIONS}) r JOIN pg_attrdef ON adrelid = r.oid
        JOIN pg_attribute ON attrelid = adrelid AND attnum = adnum""",
    f"""SELECT format('ALTER TABLE %I ADD CONSTRAINT %I %s', relname, conname, pg_get_constraintdef(c.oid))
        FROM ({_RELATIONS}) r JOIN pg_constraint c ON conrelid = r.oid WHERE contype != 'n' ORDER BY contype = 'f'""",
    f"""SELECT pg_get_indexdef(indexrelid, 0, true) FROM ({_RELATIONS}) r JOIN pg_index ON indrelid = r.oid
        WHERE NOT EXISTS (SELECT FROM pg_constraint WHERE conindid = indexrelid AND conrelid = indrelid)""",
    f"""SELECT format('ALTER TABLE %I OWNER TO %I', relname, owner) FROM ({_RELATIONS}) r""",
    f"""SELECT format('ALTER SEQUENCE %s OWNED BY %I.%I', objid::regclass, relname, attname)
        FROM ({_RELATIONS}) r JOIN pg_depend ON refobjid = r.oid AND classid = 'pg_class'::regclass
        JOIN pg_sequence ON seqrelid = objid JOIN pg_attribute ON attrelid = r.oid AND attnum = refobjsubid""",
    f"""SELECT format('GRANT %s ON %I TO %s', privilege_type, relname, {_GRANTEE})
        FROM ({_RELATIONS}) r, aclexplode(relacl)""",
)
_SCHEMA_GRANTS = f"SELECT privilege_type, {_GRANTEE} FROM pg_namespace, aclexplode(nspacl) WHERE nspname = '{SCHEMA}'"


def copy_schema(connection: psycopg.Connection[Any], migration: str) -> str:
    """Copy the tables with their rows, indexes, sequences and rights, and return the new schema's name.

    Call it inside a transaction that excludes other writers. An earlier copy is never replaced.
    """
    owners = dict(connection.execute("SELECT nspname, pg_get_userbyid(nspowner) FROM pg_namespace").fetchall())
    first = f"{SCHEMA}_before_{migration.partition('_')[0]}"
    names = itertools.chain([first], (f"{first}_{number}" for number in itertools.count(2)))
    name = next(name for name in names if name not in owners)
    copy = Identifier(name)
    statements = [statement for query in _FURNISHING for (statement,) in connection.execute(query)]

    connection.execute(SQL("CREATE SCHEMA {} AUTHORIZATION {}").format(copy, Identifier(owners[SCHEMA])))
    for privilege, grantee in connection.execute(_SCHEMA_GRANTS).fetchall():
        connection.execute(SQL("GRANT {} ON SCHEMA {} TO {}").format(SQL(privilege), copy, SQL(grantee)))
    connection.execute(SQL("SET LOCAL search_path = {}").format(copy))
    for statement in statements:
        connection.execute(statement)
    # The queue moves on without the copy, whose waiting agents would never be delivered.
    connection.execute("UPDATE agent SET ticket = NULL WHERE ticket IS NOT NULL")
    connection.execute(f"SET LOCAL search_path = {SCHEMA}")
    return name
