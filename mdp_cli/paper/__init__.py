"""The two parsers of Yao, Xue and Min (2022): priming, and its ranking baseline."""
