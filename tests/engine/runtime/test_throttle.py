from bot.engine.runtime.throttle import Throttle


def test_a_clock_that_is_set_back_locks_nobody_out_and_the_limit_still_holds():
    now = 10_000
    limit = Throttle(lambda: now, burst=2, seconds=1)
    assert limit.allows("a")
    now -= 3600
    assert [limit.allows("a") for _ in range(3)] == [True, True, False]


def test_a_limit_refills_with_time_and_forgets_the_stalest_token_when_its_table_is_full():
    now = 0
    limit = Throttle(lambda: now, burst=2, seconds=1, remembers=2)
    assert [limit.allows("a") for _ in range(3)] == [True, True, False]
    now = 1
    assert [limit.allows("a") for _ in range(2)] == [True, False]
    now = 100
    assert [limit.allows("a") for _ in range(3)] == [True, True, False]
    assert [limit.allows(token) for token in "baca"] == [True, False, True, False]
    assert [limit.allows(token) for token in "bca"] == [True, True, True]


def test_a_limit_lets_go_of_those_who_have_a_full_allowance_again():
    now = 0
    limit = Throttle(lambda: now, burst=3, seconds=10)
    assert [limit.allows("a") for _ in range(4)] == [True, True, True, False]
    now = 29
    assert limit.allows("b")
    assert len(limit._spent_until) == 2
    now = 32
    assert limit.allows("b")
    assert list(limit._spent_until) == [("b",)]
