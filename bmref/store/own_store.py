"""The file that holds the user's own cards. docs/own-cards.md describes its format."""

from bmref.core.own.my_cards import MIGRATIONS, NO_CARDS
from bmref.store.user_file import UserFile

MY_CARDS = UserFile("my-cards", "Your cards", NO_CARDS, MIGRATIONS)
