"""A dungeon as it stands: its rooms, their damage and their treasure."""
