"""Small things that every layer uses: errors, paths, files and threads."""
