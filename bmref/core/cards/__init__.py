"""Cards, abilities, effects, sets and rules, as values."""
