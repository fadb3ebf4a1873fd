"""The mathematics of the compass, on NumPy arrays alone: no warehouse, no SciPy.

Votes come as `Choices`, a matrix of actors by votes that holds 1 (for), -1 (against) or 0 (missing).
"""
