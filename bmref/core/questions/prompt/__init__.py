"""The prompt: the command that a typed line stands for, and what may be typed next."""
