"""Small things that every layer uses: errors, paths and threads."""
