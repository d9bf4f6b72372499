"""`bmref shell`: one prompt for the evening."""
