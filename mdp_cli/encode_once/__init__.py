"""The shipped kind of parser: the text is encoded once, and events prime a small pointer."""
