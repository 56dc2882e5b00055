"""Tables, migrations, transitions and queries: the only channel between the engine and its clients."""
