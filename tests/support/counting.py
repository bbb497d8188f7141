"""Work as a count, which no other load on the machine can change."""

import sys


def lines_run(function):
    lines = 0

    def count(*_):
        nonlocal lines
        lines += 1
        return count

    earlier = sys.gettrace()
    sys.settrace(count)
    try:
        function()
    finally:
        sys.settrace(earlier)
    return lines
