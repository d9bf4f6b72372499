"""What two cards do to each other."""

from bmref.api.records import with_records
from bmref.core.questions.pairs import by_name

pair = with_records(by_name.pair)
