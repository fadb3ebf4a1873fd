"""Applies the geometry to the warehouse: the builders of its tables, and the steps that queries share with them."""
