"""Every kind of request that the bot makes, held to Discord's caps and, with DISCORD_OPENAPI, its schema.

The stand-in notes each request that does not fit, and the `wire` fixture then fails the test. So these
tests make the bot say everything that it can, and assert that it did.
"""

from cogs.ui.controls import Verb
from tests.wire import computers, scenes
from tests.wire.players import scribble
from tests.wire.reading import RIGHT, Moment, presses
from tests.wire.standin import Upload
from tests.wire.standin.driver import GROUP, SUBCOMMAND
from tests.wire.tour import (
    COMPUTER_VERBS,
    DAILY_COMMANDS,
    DAILY_VERBS,
    PARTY_VERBS,
    REVIEW_VERBS,
    WORDS,
    Tour,
)


def leaves(commands, path=()):
    """Each command's full name, with its options."""
    for command in commands:
        options, name = command.get("options") or [], (*path, command["name"])
        if any(option["type"] in (SUBCOMMAND, GROUP) for option in options):
            yield from leaves(options, name)
        else:
            yield " ".join(name), options


async def test_every_command_control_and_modal_fits(wire, club):
    wire.set_permissions(club.channel, manage_messages=True)
    tour = Tour(wire, club.channel)
    await owners_tour(tour, wire.add_user("Owner"))
    await players_tour(tour, club)
    await two_games_tour(tour, wire)
    await spanish_tour(tour, wire)
    commands = dict(leaves(wire.world.commands))
    for name, options in commands.items():
        for option in filter(lambda option: option.get("autocomplete"), options):
            typing = wire.command(
                club.users[0], club.channel, name, {option["name"]: ""}, focused=option["name"]
            )
            await typing.choices()
    assert tour.commands == set(commands) - DAILY_COMMANDS
    elsewhere = PARTY_VERBS | COMPUTER_VERBS | REVIEW_VERBS | {Verb.NEW}  # test_welcome.py presses the last
    elsewhere |= {Verb.SCREEN}  # It needs the canvas, and answers as `/game screen` does.
    assert tour.verbs == set(Verb) - elsewhere - DAILY_VERBS
    assert set(wire.stats.requests) >= {"open_dm", "add_reaction", "delete_message", "get_message"}


async def owners_tour(tour, owner):
    await tour.command(owner, "deck add", name="pasted")
    await tour.command(owner, "deck add", name="filed", file=Upload("words.txt", WORDS.encode()))
    for verb, columns in (Verb.READ_DECK, "ab"), (Verb.READ_COLUMN, "abcdefgh"):
        rows = (",".join(f"{word} {column}" for column in columns) for word in ("owl", "fox"))
        sheet = Upload("sheet.csv", "\n".join([",".join(["Word", *columns[1:]]), *rows]).encode())
        await tour.press(owner, await tour.command(owner, "deck add", name=columns, file=sheet), verb)
    for name in ("deck edit", "deck show", "deck export", "deck remove"):
        await tour.command(owner, name, name="filed")
    await tour.command(owner, "settings reset")
    await tour.command(owner, "settings defaults", pace="normal")
    await tour.command(owner, "settings counting", allowed=True)
    await tour.command(owner, "settings noise", card="On the clock", dealt=False)
    for name in ("moderation add-words", "moderation remove-words"):
        await tour.command(owner, name, words="turnip")
    for name in ("moderation block", "moderation show", "moderation unblock"):
        await tour.command(owner, name, **({} if name.endswith("show") else {"member": owner}))
    await tour.command(owner, "moderation built-in-words", filtered=True)
    await tour.command(owner, "moderation canvas-only", on=False)
    await tour.command(owner, "moderation reports")
    await tour.press(owner, await tour.command(owner, "moderation remove-results"), Verb.REMOVE_RESULTS)
    for name in ("settings show", "deck list", "rules", "privacy show", "privacy export"):
        await tour.command(owner, name)
    received = await tour.press(owner, await tour.command(owner, "practice"), Verb.UPLOAD)
    await tour.press(owner, received, Verb.PRACTICE)
    await tour.press(owner, await tour.command(owner, "privacy forget"), Verb.FORGET)


async def spanish_tour(tour, wire):
    tour.channel, opener = wire.add_channel(wire.add_guild()), wire.add_user("Ana")
    wire.locales[opener.id] = "es-419"
    await tour.command(opener, "game new")
    lobby = await tour.channel.post(lambda post: Verb.LANGUAGE in presses(post))
    await tour.press(opener, lobby, Verb.LANGUAGE)
    await wire.wait_for(lambda: "is dealing" not in lobby.text)


async def players_tour(tour, club):
    wire, dealer, guest = club.wire, club.users[0], club.wire.add_user("Guest")
    await tour.press(guest, (await scenes.reach(club, Moment.DRAWING)).post, Verb.RULES)
    huddle = await scenes.reach(club, Moment.HUDDLE)
    artist = club.called(huddle)[0]
    await tour.press(artist, huddle.post, Verb.TALK)
    await scenes.answer_to(wire.dm(artist, "Shall I draw?"))
    await tour.press(artist, huddle.post, Verb.PENCIL)

    drawing = await scenes.next_step(club)
    await tour.press(artist, drawing.post, Verb.HAND)
    await tour.command(artist, "sketch", picture=Upload("notes.txt", b"no picture"))
    dropped = wire.say(artist, club.channel, files=[scribble()])
    await wire.wait_for(lambda: dropped.deleted)
    removed = await artist.dm.post(lambda post: Verb.PICTURE_COPY in presses(post))
    await tour.press(artist, removed, Verb.PICTURE_COPY)

    sketch = await scenes.next_step(club)
    receiver = club.called(sketch)[0]
    await tour.press(receiver, sketch.post, Verb.GUESS)
    await tour.command(guest, "guess", text="sealed")
    await tour.command(artist, "hand")
    await tour.command(dealer, "scoreboard")
    for verb in (Verb.COUNT_TYPED, Verb.COUNT_SPOKEN):
        await tour.press(artist, await tour.press(artist, sketch.post, Verb.COUNT), verb)
    ending = (await scenes.finish(club)).steps[-1].post
    for name in ("stats", "leaderboard"):
        await tour.command(dealer, name)

    await tour.press(dealer, ending, Verb.REMATCH)
    lobby = await scenes.next_step(club)
    for verb in (Verb.JOIN, Verb.LEAVE):
        await tour.press(guest, lobby.post, verb)
    await tour.press(dealer, await tour.press(dealer, lobby.post, Verb.LEAVE), Verb.LEAVE_SURE)
    for verb in (Verb.JOIN, Verb.START):
        await tour.press(dealer, lobby.post, verb)
    _, artist, _ = await scenes.drawing(club)
    wire.dm(artist, files=[scribble()])
    await tour.press(artist, (await scenes.next_step(club)).post, Verb.TAKE_BACK)
    await scenes.next_step(club)
    wire.dm(artist, files=[scribble()])
    sketch = await scenes.next_step(club)
    await tour.press(dealer, await tour.press(dealer, sketch.post, Verb.TAKE_DOWN), Verb.TAKE_DOWN_SURE)
    await tour.press(receiver, sketch.post, Verb.GIVE_UP)
    for name in (
        "game new",
        "game join",
        "game start",
        "game board",
        "game screen",
        "game skip",
        "game leave",
        "game pause",
    ):
        await tour.command(guest, name)
    await tour.press(dealer, await club.channel.post(lambda post: Verb.RESUME in presses(post)), Verb.RESUME)
    await tour.command(dealer, "game resume")
    await tour.command(dealer, "game kick", player=receiver)
    await tour.press(dealer, await tour.command(dealer, "game end"), Verb.END)
    await club.channel.post(lambda post: Verb.REMATCH in presses(post), after=sketch.post)


async def two_games_tour(tour, wire):
    """Someone who is in two huddles, and then draws in both games, is asked which one a DM is for."""
    users = [wire.add_user(f"Player{seat}") for seat in range(4)]
    for_user = {}
    while True:
        club = await scenes.club(wire)
        club.users = users
        huddle = await scenes.reach(club, Moment.HUDDLE)
        artist = next((user for user in club.called(huddle) if user in for_user), None)
        if artist:
            break
        for_user |= dict.fromkeys(club.called(huddle), (club, huddle))

    async def asked(verb, message):
        question = await artist.dm.post(lambda post: post.reply_to == message.id)
        return await tour.press(artist, question, verb)

    await asked(Verb.PICK_TALK, wire.dm(artist, "Shall I draw?"))
    for table, step in ((club, huddle), for_user[artist]):
        await table.press(artist, step.post, Verb.PENCIL).response()
    assert (await asked(Verb.PICK_PICTURE, wire.dm(artist, files=[scribble()]))).content.startswith(RIGHT)


async def test_the_computers_controls_and_posts_fit(wire, process, channel, ann):
    await scenes.start(await process(**computers.process_options()))
    tour = Tour(wire, channel)
    await tour.command(ann, "game new")
    lobby = await channel.post(lambda post: Verb.ADD_COMPUTER in presses(post))
    await tour.press(ann, lobby, Verb.ADD_COMPUTER)
    await channel.wait_for(lambda: Verb.REMOVE_COMPUTER in presses(lobby))
    await tour.press(ann, lobby, Verb.REMOVE_COMPUTER)
    await channel.wait_for(lambda: Verb.REMOVE_COMPUTER not in presses(lobby))
    await tour.press(ann, await tour.press(ann, lobby, Verb.START), Verb.FILL_SEATS)
    await ann.dm.post(lambda post: Verb.UPLOAD in presses(post))
    wire.dm(ann, files=[scribble()])
    hers = await channel.post(lambda post: "looking at" in post.text)
    theirs = await channel.post(lambda post: Verb.GUESS in presses(post), after=hers)
    assert theirs.attachments
    assert tour.verbs >= COMPUTER_VERBS


async def test_the_posts_of_a_timer_that_runs_out_fit(wire, process):
    hurried = {
        "timers": {"draw": [4, 4]},
        "warn after": 0.1,  # A warning is left out if its timer ends first.
        "bot.rules.play.deadlines:GRACE": 0,
        "bot.rules.model.state:PAPER_SECONDS": 0,
    }
    await scenes.start(await process(hurried=hurried))
    club = await scenes.club(wire, players=3)
    await scenes.reach(club, Moment.DRAWING)
    for sign in "⏰⌛":
        await club.channel.post(lambda post, sign=sign: post.content.startswith(sign))
