"""The sandbox's only way out: a proxy in the engine, which decides host by host."""
