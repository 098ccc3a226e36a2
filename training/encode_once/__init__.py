"""The networks, examples and loss of the encode-once recipe."""
