"""Gives agents their files, and saves their work to branches."""
