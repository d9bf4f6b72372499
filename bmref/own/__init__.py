"""The user's own cards: sheets in, sheets out, and what an import changes."""
