import os
import time
from functools import partial

import pytest

from league.core.calculator import Busy, Calculator


@pytest.fixture
def calculator():
    calculator = Calculator()
    yield calculator
    calculator.close()


def test_jobs_share_one_process_that_is_not_the_servers(calculator):
    assert calculator.run(os.getpid, 60) == calculator.run(os.getpid, 60) != os.getpid()


def test_a_second_job_is_refused_while_one_runs(calculator):
    with calculator.turn, pytest.raises(Busy):
        calculator.run(os.getpid, 60)


def test_a_job_that_overruns_is_stopped_and_the_next_one_runs(calculator):
    with pytest.raises(TimeoutError):
        calculator.run(partial(time.sleep, 60), 0.05)
    assert calculator.run(partial(abs, -3), 60) == 3
