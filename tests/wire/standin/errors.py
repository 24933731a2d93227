"""Discord's refusals."""

# JSON error code: (HTTP status, text)
CODES = {
    10003: (404, "Unknown Channel"),
    10007: (404, "Unknown Member"),
    10008: (404, "Unknown Message"),
    10013: (404, "Unknown User"),
    10015: (404, "Unknown Webhook"),
    10062: (404, "Unknown interaction"),
    20026: (403, "Your bot has been flagged by our anti-spam system for abusive behavior."),
    40003: (400, "You are opening direct messages too fast"),
    40005: (413, "Request entity too large"),
    40060: (400, "Interaction has already been acknowledged."),
    50001: (403, "Missing Access"),
    50005: (403, "Cannot edit a message authored by another user"),
    50006: (400, "Cannot send an empty message"),
    50007: (403, "Cannot send messages to this user"),
    50013: (403, "Missing Permissions"),
    50027: (401, "Invalid Webhook Token"),
    50035: (400, "Invalid Form Body"),
    50083: (400, "Thread is archived"),
    50240: (400, "You cannot remove this app's Entry Point command in a bulk update operation."),
    160005: (403, "Thread is locked"),
    240000: (400, "Message blocked by harmful links filter"),
}


class ApiError(Exception):
    """A refusal. `breach` says what the bot did wrong; it is None where a correct bot could get the same."""

    def __init__(self, code=0, *, status=None, breach=None, headers=None):
        usual_status, text = CODES.get(code, (400, "Refused"))
        super().__init__(text)
        self.status = status or usual_status
        self.body = {"code": code, "message": f"{text}: {breach}" if breach else text}
        self.breach = breach
        self.headers = headers or {}


class RateLimited(ApiError):
    def __init__(self, retry_after, scope, *, breach=None, headers=None):
        # Without Via, discord.py takes a 429 for a ban by Cloudflare and does not retry.
        common = {"Via": "1.1 google", "Retry-After": str(int(retry_after) + 1), "X-RateLimit-Scope": scope}
        if scope == "global":
            common["X-RateLimit-Global"] = "true"
        super().__init__(status=429, breach=breach, headers=common | (headers or {}))
        self.body = {
            "message": "You are being rate limited.",
            "retry_after": retry_after,
            "global": scope == "global",
        }
