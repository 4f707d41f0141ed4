"""Logging, correcting and listing expenses."""
