"""A prepared scene in words."""

from gm_console.rules.combat.scenes import Scene
from gm_console.text.catalogue import Wording


def troops_text(t: Wording, scene: Scene) -> str:
    return ", ".join(troop.name + t.format_field(troop.count, "times") for troop in scene.troops)


def loot_text(t: Wording, loot: dict[str, str]) -> str:
    return ", ".join(f"{t(f'forms.label.{name}').lower()} {t.dice(n)}" for name, n in loot.items())
