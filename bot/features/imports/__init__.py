"""Bringing a history in from a file, and taking it out again."""
