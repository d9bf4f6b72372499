"""Playing something out, and trying each way where something is not known."""
