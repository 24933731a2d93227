"""Discord's rate limits and size caps."""

import time
from collections import deque
from urllib.parse import urlsplit

from .errors import ApiError, RateLimited
from .world import embed_texts, walk

MAX_UPLOAD = 10 * 1024 * 1024
ROOMY = (1_000, 1.0)


class RateLimits:
    def __init__(self, world):
        self._world = world
        self.clock = time.monotonic
        self.per_second = 50
        # kind: (requests, seconds). Discord does not publish these; they are the ones commonly met.
        self.per_channel = {
            "create_message": (5, 5.0),
            "edit_message": (5, 5.0),
            "delete_message": (5, 1.0),
            "add_reaction": (1, 0.25),  # whatever the message and the emoji
            "get_member": (5, 1.0),  # for each server
        }
        self._recent = deque()
        self._buckets = {}  # (kind, channel id): (used, when it resets)

    def admit(self, request):
        """Return the rate-limit headers of the answer, or raise a 429."""
        now = self.clock()
        if not self._world.settings.rate_limits:
            return _headers(request.kind, ROOMY[0], ROOMY[0] - 1, ROOMY[1])
        self._admit_globally(now)
        limit, seconds = self.per_channel.get(request.kind, ROOMY)
        key = (request.kind, request.params.get("channel_id") or request.params.get("guild_id"))
        used, resets_at = self._buckets.get(key, (0, now))
        if now >= resets_at:
            used, resets_at = 0, now + seconds
        wait = _rounded_up(resets_at - now)
        if used >= limit:
            self._world.stats.rate_limited[request.kind] += 1
            raise RateLimited(wait, "user", headers=_headers(request.kind, limit, 0, wait))
        self._buckets[key] = (used + 1, resets_at)
        return _headers(request.kind, limit, limit - used - 1, wait)

    def _admit_globally(self, now):
        # A sliding second: what passes it passes however Discord aligns its own window.
        while self._recent and self._recent[0] <= now - 1:
            self._recent.popleft()
        if len(self._recent) >= self.per_second:
            self._world.stats.rate_limited["global"] += 1
            wait = _rounded_up(self._recent[0] + 1 - now)
            raise RateLimited(wait, "global", breach=f"over {self.per_second} requests in a second")
        self._recent.append(now)


def _rounded_up(seconds):
    return round(seconds + 0.001, 3)


def _headers(bucket, limit, remaining, reset_after):
    return {
        "X-RateLimit-Bucket": bucket,
        "X-RateLimit-Limit": str(limit),
        "X-RateLimit-Remaining": str(remaining),
        "X-RateLimit-Reset": f"{time.time() + reset_after:.3f}",
        "X-RateLimit-Reset-After": str(reset_after),
    }


def cap(what, value, most):
    if len(value or ()) > most:
        raise ApiError(50035, breach=f"{what}: {len(value)} is over the cap of {most}")


def check_message(body, files):
    cap("content", body.get("content"), 2_000)
    cap("nonce", str(body.get("nonce", "")), 25)
    cap("files", files, 10)
    cap("files", body.get("attachments"), 10)
    if (size := sum(file.size for file in files)) > MAX_UPLOAD:
        raise ApiError(40005, breach=f"upload: {size} bytes is over the cap of {MAX_UPLOAD}")
    for attachment in body.get("attachments") or ():
        cap("alt text", attachment.get("description"), 1_024)
    _check_embeds(body.get("embeds") or ())
    cap("rows", body.get("components"), 5)
    _check_components(body.get("components") or ())


def check_links(content, components, harmful_hosts):
    """Neither refusal is a breach, since the bot's owner chooses the canvas's address."""
    hosts = [urlsplit(part["url"]).hostname for part in walk(components) if "url" in part]
    if any("." not in host for host in hosts):
        raise ApiError(50035)
    if any(host in hosts or f"//{host}" in content for host in harmful_hosts):
        raise ApiError(240000)


def check_modal(modal):
    cap("custom id", modal["custom_id"], 100)
    cap("modal title", modal["title"], 45)
    cap("modal items", modal["components"], 5)
    for item in modal["components"]:
        cap("modal label", item.get("label"), 45)
        cap("modal description", item.get("description"), 100)
    _check_components(modal["components"])


def check_choices(choices):
    cap("choices", choices, 25)
    for choice in choices:
        cap("choice name", choice["name"], 100)
        cap("choice value", str(choice["value"]), 100)


def _check_embeds(embeds):
    cap("embeds", embeds, 10)
    for embed in embeds:
        cap("embed title", embed.get("title"), 256)
        cap("embed description", embed.get("description"), 4_096)
        cap("embed author", embed.get("author", {}).get("name"), 256)
        cap("embed footer", embed.get("footer", {}).get("text"), 2_048)
        cap("embed fields", embed.get("fields"), 25)
        for item in embed.get("fields", ()):
            cap("field name", item["name"], 256)
            cap("field value", item["value"], 1_024)
    cap("embed text", "".join(text for embed in embeds for text in embed_texts(embed)), 6_000)


def _check_components(components):
    custom_ids = []
    for component in walk(components):
        cap("row", component.get("components"), 5)
        cap("custom id", component.get("custom_id"), 100)
        cap("label", component.get("label"), 80)
        cap("link", component.get("url"), 512)
        cap("placeholder", component.get("placeholder"), 150)
        cap("options", component.get("options"), 25)
        for option in component.get("options", ()):
            for key in ("label", "value", "description"):
                cap(f"option {key}", option.get(key), 100)
        if "custom_id" in component:
            custom_ids.append(component["custom_id"])
    if len(set(custom_ids)) < len(custom_ids):
        raise ApiError(50035, breach=f"custom ids repeat: {custom_ids}")
