"""From the effects that an owner writes to abilities that the oracle reads."""
