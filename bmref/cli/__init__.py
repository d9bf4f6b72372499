"""Thin typer commands over the API, and terminal rendering."""
