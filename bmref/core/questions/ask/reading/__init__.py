"""From a player's words to a sentence: its cards, what is said of them, and what is asked."""
