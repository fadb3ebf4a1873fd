"""Finds motions that ask the same thing again, and the parties that then voted the other way."""
