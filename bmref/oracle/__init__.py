"""One module a question. Pure: a situation in, a verdict out. No SQL, no typer, no card names."""
