from random import Random

from bot.rules.model.daily import Member
from bot.rules.model.points import CARD_POINTS
from bot.rules.model.views import Person
from bot.store.daily import members

SEASONS = (202701, 202702)
USERS = range(1, 7)


async def test_places_follow_the_scores_as_members_come_and_go(server):
    db, guild, chance = server.bench.db, server.guild, Random(1)
    for _ in range(150):
        user, season = chance.choice(USERS), chance.choice(SEASONS)
        visit = members.note_visit(guild, Member(Person(user, "Ann", "ann"), 1, 1, 1), season, 0)
        changes = (
            *[[*visit, members.score(guild, user, season, cards=chance.randrange(3))]] * 4,
            [members.score(guild, user, season, sender_points=15)],
            [members.unlist(guild, user)],
            [members.delete(guild, user)],
            members.delete_results(guild, user),
        )
        await db.write(*chance.choice(changes))
        table = await members.leaders(db, guild, season, len(USERS))
        for line in table:
            (own,) = (each for each in await members.seasons(db, guild, line.who.id) if each.season == season)
            points = own.sender_points + CARD_POINTS * own.cards
            place = 1 + sum(other.figure > points for other in table)
            assert await members.standing(db, guild, season, line.who.id) == (points, place)
    await db.write(*members.delete_results(guild, None))
    assert await server.count("daily_tallies") == 0
