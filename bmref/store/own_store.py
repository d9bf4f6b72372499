"""The file that holds the user's own cards. docs/own-cards.md describes its format."""

from bmref.model.own import NO_CARDS
from bmref.store.user_file import UserFile

# Version 2 only allows more than version 1 did, such as "*" for damage, so the JSON is taken as it is.
MY_CARDS = UserFile("my-cards", "Your cards", NO_CARDS, migrations={1: dict})
