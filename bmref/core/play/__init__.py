"""The rules of play, as pure functions of a table. No card is named here."""
