"""The commands. Each docstring is its --help."""
