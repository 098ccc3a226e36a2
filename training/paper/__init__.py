"""The networks, examples and losses of the priming and ranking recipes."""
