"""The pronoun head: a small coreference model over an encode-once parser's states."""
