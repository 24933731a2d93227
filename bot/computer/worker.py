"""The process that runs the model. It answers each line of input, and ends when the bot closes the pipe."""

import faulthandler
import os
import sys
from contextlib import suppress
from pathlib import Path

import msgspec

from bot.art.model_input import Unreadable
from bot.computer.guesser import Guesser
from bot.computer.protocol import Learn, Look, Reply

_STUCK_SECONDS = 120
"""The process ends itself if one request takes this long, in case the bot is not there to kill it."""


def _answer(guesser: Guesser, request: Look | Learn) -> Reply:
    try:
        if isinstance(request, Look):
            return Reply(guesser.look(request.picture, request.candidates, request.noise, request.best))
        guesser.learn(request.key)
    except Unreadable:
        return Reply(fault="The picture cannot be read.")
    except OSError as error:
        return Reply(fault=f"The model's folder cannot be used: {error}")
    return Reply()


def _main(folder: Path) -> None:
    # Whatever a library prints must not be taken for a reply.
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    if sys.platform == "linux":
        with suppress(OSError):  # If memory runs out, Linux should kill this process and spare the bot.
            Path("/proc/self/oom_score_adj").write_text("1000")
    guesser, decoder = Guesser(folder), msgspec.json.Decoder(Look | Learn)
    with suppress(BrokenPipeError), replies:
        while (line := sys.stdin.buffer.readline()).endswith(b"\n"):
            faulthandler.dump_traceback_later(_STUCK_SECONDS, exit=True)
            replies.write(msgspec.json.encode(_answer(guesser, decoder.decode(line))) + b"\n")
            replies.flush()
            faulthandler.cancel_dump_traceback_later()


if __name__ == "__main__":
    _main(Path(sys.argv[1]))
