"""The command line: a thin Typer layer, which imports the heavy libraries only when run."""
