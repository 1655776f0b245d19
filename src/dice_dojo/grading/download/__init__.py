"""Whose each file of a download is."""
