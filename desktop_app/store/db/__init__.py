"""The schema, connections and transactions, on SQLite and on PostgreSQL."""
