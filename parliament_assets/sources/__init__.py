"""Where records come from: the Tweede Kamer's API, or the generator of a fictional chamber."""
