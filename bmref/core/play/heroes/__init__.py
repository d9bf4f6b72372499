"""Bait, and the way of a Hero through a dungeon."""
