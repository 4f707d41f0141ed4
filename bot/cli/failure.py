"""How a command ends when its user can put things right."""


class Failure(Exception):
    """Its text is one line that names the fix; the command prints it and exits with status 1."""
