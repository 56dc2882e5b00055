"""One adapter per wire format, behind one small Protocol."""
