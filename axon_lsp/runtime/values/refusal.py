"""The error for everything that cannot be judged."""


class Refusal(Exception):
    """There is no verdict: the program, the case or the audit log is unusable. `str()` is the user's message."""
