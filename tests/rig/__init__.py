"""A Bot API stand-in on loopback, and people who talk to the real bot through it."""
