"""Before 3.11.5, as in Debian 12, Python matches a possessive repeat of a group wrongly. An atomic group is right."""

import re
from pathlib import Path

import desktop_app

POSSESSIVE_GROUP = re.compile(r"(?<!\\)\)(?:[*+?]|\{+[\d,]+\}+)\+")


def test_no_pattern_repeats_a_group_possessively():
    assert POSSESSIVE_GROUP.search("(?:ab)*+") and not POSSESSIVE_GROUP.search("(?>(?:ab)*)")
    files = Path(desktop_app.__file__).parent.rglob("*.py")
    assert [file.name for file in files if POSSESSIVE_GROUP.search(file.read_text(encoding="utf-8"))] == []
