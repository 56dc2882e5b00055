"""The order in which a run takes a plan's steps: as written, or as a model proposed it, with a person's edits."""
