"""The static site, made from the database with Jinja and markdown-it-py."""
