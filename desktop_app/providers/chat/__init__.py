"""The Chat Completions wire format, and the ways in which servers bend it."""
