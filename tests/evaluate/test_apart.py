import os
import time
from functools import partial
from multiprocessing import active_children

import pytest

from foreapp import ForeappError
from foreapp.evaluate import evaluate
from foreapp.evaluate.apart import apart


def test_the_result_comes_from_another_process():
    with apart(os.getppid) as result:
        assert result() == os.getpid()


@pytest.mark.parametrize(
    ("replay", "cause"),
    [(partial(evaluate, []), "Too little history"), (partial(os._exit, 1), "ended before")],
)
def test_a_failure_is_told_and_never_waited_on(replay, cause):
    with apart(replay) as result, pytest.raises(ForeappError, match=cause):
        result()


def test_work_that_is_no_longer_wanted_is_ended():
    before = active_children()
    with apart(partial(time.sleep, 600)):
        assert len(active_children()) == len(before) + 1
    assert active_children() == before
