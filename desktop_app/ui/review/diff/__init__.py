"""A painted diff of any number of files. Only what is in sight is laid out and coloured."""
