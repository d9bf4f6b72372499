"""Before play begins: which sets and cards make a game, and how it is set up."""
