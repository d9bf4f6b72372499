"""The Build phase: building, promoting, revealing and destroying."""
