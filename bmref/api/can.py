"""Is it allowed?"""

from bmref.api.records import with_records
from bmref.core.questions.oracle import can

can_build = with_records(can.can_build)
can_promote = with_records(can.can_promote)
can_activate = with_records(can.can_activate)
can_cast = with_records(can.can_cast)
can_include = with_records(can.can_include)
can_combine = with_records(can.can_combine)
setup = with_records(can.setup)
