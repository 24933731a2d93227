"""The world as Discord's JSON."""

import re
from datetime import UTC, datetime

from discord.utils import snowflake_time

from .world import EVERYONE

MENTION = re.compile(r"<@!?(\d+)>")
JOINED_AT = "2024-01-01T00:00:00+00:00"


def user(who):
    return {
        "id": str(who.id),
        "username": who.name,
        "global_name": who.name,
        "discriminator": "0",
        "avatar": None,
        "bot": who.bot,
    }


def member(**more):
    return {"roles": [], "joined_at": JOINED_AT, "deaf": False, "mute": False, "flags": 0, **more}


def member_of(server, who, **more):
    until = server.timeouts.get(who)
    return member(
        user=user(who),
        nick=server.nicknames.get(who),
        communication_disabled_until=until and datetime.fromtimestamp(until, UTC).isoformat(),
        **more,
    )


def application(world):
    return {
        "id": str(world.bot.id),
        "name": world.bot.name,
        "description": "",
        "icon": None,
        "bot_public": True,
        "bot_require_code_grant": False,
        "owner": {"id": "1", "username": "owner", "discriminator": "0", "avatar": None},
        "verify_key": "",
        "flags": world.settings.application_flags,
        "integration_types_config": {"0": {}},
    } | world.settings.application


def channel(world, where):
    if where.guild is None:
        return {"id": str(where.id), "type": 1, "recipients": [user(where.recipient)]}
    if where.parent:
        return thread(where)
    allowed = where.bot_permissions.value
    overwrite = {
        "id": str(world.bot.id),
        "type": 1,
        "allow": str(allowed & ~EVERYONE.value),
        "deny": str(EVERYONE.value & ~allowed),
    }
    denials = [
        {"id": str(who.id), "type": 1, "allow": "0", "deny": str(denied.value)}
        for who, denied in where.denied.items()
    ]
    return {
        "id": str(where.id),
        "type": 0,
        "guild_id": str(where.guild.id),
        "name": where.name,
        "position": 0,
        "permission_overwrites": [overwrite, *denials],
    }


def thread(where):
    return {
        "id": str(where.id),
        "type": 11,
        "guild_id": str(where.guild.id),
        "parent_id": str(where.parent.id),
        "owner_id": "1",
        "name": where.name,
        "message_count": len(where.messages),
        "member_count": 1,
        "thread_metadata": {
            "archived": where.archived,
            "locked": where.locked,
            "auto_archive_duration": 60,
            "archive_timestamp": JOINED_AT,
        },
    }


def guild(world, server):
    return {
        "id": str(server.id),
        "name": server.name,
        "owner_id": "1",
        "member_count": 1,
        "preferred_locale": "en-US",
        "roles": [
            {"id": str(server.id), "name": "@everyone", "permissions": str(EVERYONE.value)},
            *({"id": str(role), "name": "A role", "permissions": "0"} for role in server.roles),
        ],
        "members": [member(user=user(world.bot))],
        "channels": [channel(world, each) for each in server.channels if not each.parent],
        "threads": [thread(each) for each in server.channels if each.parent and not each.archived],
    }


def attachment(file):
    payload = {
        "id": str(file.id),
        "filename": file.filename,
        "size": file.size,
        "url": file.url,
        "proxy_url": file.url,
    }
    optional = {"content_type": file.content_type, "description": file.description}
    return payload | {key: value for key, value in optional.items() if value}


def message(world, post, *, content_intent=True):
    named = {int(found) for found in MENTION.findall(post.content)}
    mentions = [world.users[user_id] for user_id in named if user_id in world.users]
    if world.bot.id in named:
        mentions.append(world.bot)
    readable = content_intent or post.channel.guild is None or post.author.bot or world.bot in mentions
    reference = {"message_id": str(post.reply_to), "channel_id": str(post.channel.id)}
    return ({"message_reference": reference} if post.reply_to else {}) | {
        "id": str(post.id),
        "channel_id": str(post.channel.id),
        "type": 0,
        "author": user(post.author),
        "content": post.content if readable else "",
        "embeds": post.embeds if readable else [],
        "components": post.components if readable else [],
        "attachments": [attachment(file) for file in post.attachments] if readable else [],
        "reactions": [{"emoji": {"id": None, "name": e}, "count": 1, "me": True} for e in post.reactions],
        "mentions": [user(who) for who in mentions],
        "mention_roles": [],
        "mention_everyone": False,
        "timestamp": snowflake_time(post.id).isoformat(),
        "edited_timestamp": post.edited_at and datetime.fromtimestamp(post.edited_at, UTC).isoformat(),
        "flags": post.flags,
        "pinned": False,
        "tts": False,
    }


def message_event(world, post, *, content_intent):
    payload = message(world, post, content_intent=content_intent)
    if post.channel.guild:
        payload |= {"guild_id": str(post.channel.guild.id), "member": member()}
    if post.nonce:  # only ever echoed live: a message read back from history has none
        payload["nonce"] = post.nonce
    return payload
