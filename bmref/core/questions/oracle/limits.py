"""Text that is too long is refused before any of it is read."""

from bmref.core.errors import BadInput
from bmref.core.table.line import MAX_LENGTH

MAX_TEXTS = 200


def check_size(*given: object) -> None:
    """Each is a text, a list of texts or a mapping of texts. Anything else has no size to check."""
    for value in given:
        if isinstance(value, str) and len(value) > MAX_LENGTH:
            raise BadInput(f"A line or a name may be {MAX_LENGTH} characters long; this one has {len(value)}.")
        if isinstance(value, list | tuple | dict):
            if len(value) > MAX_TEXTS:
                raise BadInput(f"A list may have {MAX_TEXTS} entries; this one has {len(value)}.")
            check_size(*(value.items() if isinstance(value, dict) else value))
