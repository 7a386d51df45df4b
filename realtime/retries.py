"""How long to wait before retrying work that has failed."""

from datetime import timedelta

LONGEST_BACK_OFF = timedelta(hours=1)


def back_off(failures: int, longest: timedelta = LONGEST_BACK_OFF) -> timedelta:
    """The wait before retrying work that has failed `failures` times in a row.

    >>> [back_off(failures).seconds for failures in (1, 2, 5, 5000)]
    [2, 4, 32, 3600]
    """
    return min(timedelta(seconds=2 ** min(failures, 20)), longest)
