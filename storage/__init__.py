"""Ledgers, the service database, and the files that people import and export."""
