"""Failures that a user can act on. The command line prints their message and no traceback."""


class ParliamentError(Exception):
    """Its message names the cause and, where there is one, the remedy."""
