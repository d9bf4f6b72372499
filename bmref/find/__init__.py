"""Finding things: forgiving names, the query language, and questions in a player's own words."""
