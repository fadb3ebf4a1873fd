"""A seeded, fictional chamber in the API's record shape, and the truth that was planted in it."""
