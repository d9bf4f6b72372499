"""What the oracle says, each message with its rule."""
