"""Plain types that every layer shares, free of any library."""
