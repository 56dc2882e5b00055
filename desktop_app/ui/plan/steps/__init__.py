"""The Steps tab: what it reads, and the choices for a launch."""
