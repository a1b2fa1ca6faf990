"""Sets up a server. It runs before anything is installed, so it needs only Python's own library."""


class SetupError(Exception):
    """Something the administrator can put right. The message gives the cause and the next step."""
