"""The rules, as pure functions of a table. site/js/engine mirrors this package, file for file."""
