"""What an engine does only as a member of a cluster. One machine on SQLite imports none of this."""
