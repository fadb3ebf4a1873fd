"""Joins what a motion says with who voted for it, and finds its nearest and its recurrences."""
