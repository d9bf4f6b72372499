"""Seats, the town and the turn; the dungeon line and uses as text; the stored form."""
