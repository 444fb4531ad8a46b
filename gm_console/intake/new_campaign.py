"""Making a campaign, with the game's rules or with those of another campaign."""

from contextlib import closing

from gm_console.engine.campaign import Campaign
from gm_console.rules.house.copying import rules_like
from gm_console.storage.shelf import Shelf


def new_campaign(shelf: Shelf, name: str, like: str | None = None) -> str:
    """The other is read first, so that nothing is made if it cannot be. Returns the new name."""
    commands = []
    if like is not None:
        with closing(Campaign(shelf, like, writable=False)) as other:
            commands = rules_like(other.state)
    name = shelf.create(name).name
    if commands:
        with closing(Campaign(shelf, name)) as campaign:
            campaign.do(*commands)
    return name
