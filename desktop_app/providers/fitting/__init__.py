"""Fits a request to what one model takes: its tools' schemas, its images and its options."""
