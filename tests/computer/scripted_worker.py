"""The model's process without the model. A picture says what to do, and a reply lists all that was asked."""

import os
import sys
import time
from pathlib import Path

import msgspec

from bot.computer.model import WIDTH
from bot.computer.protocol import Learn, Look, Reply
from bot.computer.vectors import Vectors

if __name__ == "__main__":
    folder, asked = Path(sys.argv[1]), []
    for line in sys.stdin.buffer:
        request = msgspec.json.decode(line, type=Look | Learn)
        order = request.key if isinstance(request, Learn) else request.picture.decode()
        asked.append(order)
        if order == "die":
            sys.exit(1)
        if order == "babble":
            print("Warning!", flush=True)
        if order.endswith("wait"):
            (folder / "waiting").touch()
            while not (folder / "go").exists():
                time.sleep(0.01)
        if isinstance(request, Learn):
            Vectors(folder).add(order, bytes(WIDTH))
        reply = Reply((tuple(os.environ.values() if order == "environment" else asked),))
        print(msgspec.json.encode(reply).decode(), flush=True)
