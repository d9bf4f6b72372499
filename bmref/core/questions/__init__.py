"""From what a person types to an answer: names, queries, sentences and pairs of cards."""
