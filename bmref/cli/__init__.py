"""Thin typer commands over the API, and terminal rendering."""

import gc

# Most of a command's time is imports, whose objects live as long as the process. Collecting them is wasted work.
gc.set_threshold(100_000)
