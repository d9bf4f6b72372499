"""What happens?"""

from bmref.api.records import with_records
from bmref.core.questions.oracle import resolve

resolve_build = with_records(resolve.resolve_build)
resolve_promote = with_records(resolve.resolve_promote)
resolve_destroy = with_records(resolve.resolve_destroy)
resolve_bait = with_records(resolve.resolve_bait)
resolve_adventure = with_records(resolve.resolve_adventure)
resolve_order = with_records(resolve.resolve_order)
resolve_winner = with_records(resolve.resolve_winner)
