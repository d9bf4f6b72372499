"""The calls that `import bmref` offers. They read names and options, and return values, not text."""
