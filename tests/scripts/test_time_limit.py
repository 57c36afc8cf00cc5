import time

import pytest

from scripts.time_limit import OutOfTime, time_limit


def test_a_wait_is_ended_and_named():
    with pytest.raises(OutOfTime, match="A nap took over"), time_limit("A nap", minutes=0.001):
        time.sleep(30)
