"""Every message, by the key that the engine says it with."""

from bmref.core.verdicts.messages import Message
from bmref.core.verdicts.messages.game import GAME
from bmref.core.verdicts.messages.general import GENERAL
from bmref.core.verdicts.messages.results import RESULTS
from bmref.core.verdicts.messages.uses import USES

MESSAGES: dict[str, Message] = GENERAL | USES | RESULTS | GAME
