"""An owner's cards: how they lie over the built-in ones, and the phrases that teach their effects."""
