"""A prepared scene in words."""

from gm_console.rules.combat.scenes import Scene
from gm_console.text.catalogue import Texts


def troops_text(t: Texts, scene: Scene) -> str:
    return ", ".join(troop.name + t.format_field(troop.count, "times") for troop in scene.troops)


def loot_text(t: Texts, loot: dict[str, str]) -> str:
    return ", ".join(f"{t(f'forms.label.{name}').lower()} {t.dice(n)}" for name, n in loot.items())
