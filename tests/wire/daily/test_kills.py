from tests.wire.daily.killing import visit_through_kills


async def test_kills_lose_and_double_nothing_of_a_visit_or_a_post():
    audit = await visit_through_kills(3, seed=1, sizes=(4,), within=50)
    assert audit.problems == []
    assert {aim for aim, _ in audit.kills} == {"visits", "a day's post"}
    (server,) = audit.servers
    assert any(puzzle.points for visit in server.visits for puzzle in visit.puzzles.values())
