"""One module per kind of plan file. Each gives a draft, or nothing if the file has no steps of its kind."""
