"""The shipped model bundles, one a folder."""
