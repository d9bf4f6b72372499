"""What one card does to another: the engine plays the smallest scene that holds both, with the actor and without."""
