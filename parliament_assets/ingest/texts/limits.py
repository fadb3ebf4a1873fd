"""How much of a document is read, and the error for one that cannot be."""

MAX_PDF_PAGES = 100  # later pages are left unread
MAX_BODY_CHARACTERS = 100_000  # the rest of a long bill is left out


class UnreadableDocument(Exception):
    """Its message says why, in a few words."""
