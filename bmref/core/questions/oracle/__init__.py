"""From the words of a command to the table and the move that they are about."""
