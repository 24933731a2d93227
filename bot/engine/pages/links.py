"""A canvas link's token. It is signed, not stored, and so outlives a restart."""

import base64
import hmac

from bot.engine.sketches.sheets import SheetName


class BadLink(Exception):
    """The bot did not make this token."""


class Links:
    def __init__(self, secret: bytes) -> None:
        self._secret = secret

    def token(self, sheet: SheetName, user: int) -> str:
        claim = f"{sheet.game}_{sheet.round}_{user}"
        return f"{claim}-{self._sign(claim)}"

    def read(self, token: str) -> tuple[SheetName, int]:
        """Raises `BadLink`."""
        claim, _, signature = token.partition("-")
        if not token.isascii() or not hmac.compare_digest(signature, self._sign(claim)):
            raise BadLink
        game, round_, user = claim.split("_")
        return SheetName(game, int(round_)).resolved(), int(user)

    def _sign(self, claim: str) -> str:
        digest = hmac.digest(self._secret, claim.encode(errors="replace"), "sha256")
        return base64.urlsafe_b64encode(digest[:18]).decode()
