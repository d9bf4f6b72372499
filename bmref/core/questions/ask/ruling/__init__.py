"""Puts a sentence to the oracle. Whatever a sentence says and a ruling cannot heed means no ruling."""
