"""The live tree of conversations."""
