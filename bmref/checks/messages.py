"""Every message, by the key that the engine says it with."""

from bmref.checks import Message
from bmref.checks.game import GAME
from bmref.checks.general import GENERAL
from bmref.checks.results import RESULTS
from bmref.checks.uses import USES

MESSAGES: dict[str, Message] = GENERAL | USES | RESULTS | GAME
