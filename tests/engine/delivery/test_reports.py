"""Reports and kicks while Discord is slow or failing."""

from msgspec.structs import replace

from bot.engine.presenter import Report, TryLater
from bot.rules.model import actions, events
from bot.rules.model.views import Phase, Withheld
from tests.engine.bench import GUILD, PARTY, PEOPLE


async def report(bench, table, who=PEOPLE[2]):
    await bench.act(table, actions.Report(who, by=who.id, round=11))


async def test_a_report_outlasts_a_failing_reports_channel_and_a_restart_and_stops_no_timer(bench):
    await bench.services.safeguards.change(GUILD, lambda chosen: replace(chosen, reports_channel=5))
    table = await bench.table(Phase.GUESSING)
    bench.screen.fail(TryLater(), lambda what, to: (what, to) == ("report", 5))
    await report(bench, table)
    assert (table.running, bench.screen.shown(Report)) == (True, [])
    await bench.restart()
    await bench.wait(150)
    (told,) = bench.screen.shown(Report)  # the dealer has it
    assert told.pictures


async def test_a_sketch_that_was_on_its_way_to_a_dm_during_a_kick_is_taken_out_of_it(bench):
    table = await bench.table(Phase.DRAWING, PARTY)
    round_ = table.game.rounds[1]
    arrive = bench.screen.hang(lambda what, event: what == "send" and isinstance(event, events.SketchShown))
    await bench.play(table, until=lambda game: game.phase is Phase.GUESSING)
    await bench.act(table, actions.Pause(by=table.game.dealer))
    await bench.act(table, actions.Kick(round_.illustrator, by=table.game.dealer))
    rewritten = []
    bench.screen.rewrite = lambda place, post, redraw=False: _note(rewritten, post, redraw)
    arrive()
    await bench.settle()
    assert (round_.key, Withheld.DOWN) in rewritten


async def _note(rewritten, post, redraw):
    if redraw and isinstance(post.event, events.SketchShown):
        rewritten.append((post.event.round.key, post.event.withheld))
