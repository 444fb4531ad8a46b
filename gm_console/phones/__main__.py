"""The server as the dashboard starts it. It ends when the dashboard's end of the pipe closes."""

import json
import os
import sys
import threading
from collections.abc import Callable

from gm_console.engine.campaign import Campaign
from gm_console.phones.serving import Serving
from gm_console.rules.core.refusal import Refusal
from gm_console.storage.shelf import Shelf


def _tell(message: object) -> None:
    try:
        print(json.dumps(message, default=str), flush=True)
    except OSError:
        os._exit(0)


def _listen(take: Callable[..., None]) -> None:
    for line in sys.stdin:
        take(**json.loads(line))
    os._exit(0)


def main(saves: str, name: str, language: str, host: str | None, port: int | None) -> None:
    if hasattr(os, "nice"):
        os.nice(5)  # The GM's keys come first.
    try:
        serving = Serving(Campaign(Shelf(saves), name, writable=False), language, host, port, _tell)
    except Refusal as refusal:
        is_plain = not any(isinstance(each, Refusal) for each in refusal.details.values())
        _tell({"refused": refusal.code, "details": refusal.details} if is_plain else {})
        return
    threading.Thread(target=_listen, args=[serving.hear], daemon=True).start()
    _tell({"listening": serving.address})
    serving.run()


if __name__ == "__main__":
    main(*json.loads(sys.argv[1]))
