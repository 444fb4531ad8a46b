"""What the screen calls a thing can be typed, and a pack's names follow the language."""

import pytest

from gm_console.api import Game
from gm_console.language.arguments import Arguments
from gm_console.language.labels import field_label, with_labels
from gm_console.language.parser import parse
from gm_console.language.spellings import keyword
from gm_console.language.tokens import tokenize
from gm_console.language.usage import is_roll_word
from gm_console.language.vocabulary import VERBS
from gm_console.text.catalogue import LANGUAGES, Wording


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_label_typed_is_the_name_of_its_own_field(table, language):
    t, tried = Wording(language), 0
    for verb, command in VERBS.items():
        arguments = Arguments(command, table.state)
        due = ["x"] * sum(slot.required for slot in arguments.unfilled)
        for word, slot in arguments.named.items():
            if slot.name not in command.positional and not (
                verb == "roll" and is_roll_word(command, slot)
            ):
                label = field_label(t, verb, word)
                *before, last = with_labels(tokenize(" ".join([*due, f"{label}=1"])), arguments)
                meant = keyword(last.split("=")[0], arguments.named)
                assert (len(before), meant) == (len(due), word), (verb, label)
                tried += 1
    assert tried > 300


@pytest.mark.parametrize(
    ("typed", "plain"),
    [
        ("враг добавить Крыса оз=3 сколько=2", "foe add Крыса hp=3 count=2"),
        ("buy lada rope market price=2 how many=3", "buy lada rope price=2 count=3"),
        ("recover lada days=2 with a healer", "recover lada days=2 healer"),
        ("set Max HP=5", 'set "Max" hp=5'),
        ('bond 1 2 1 "Kin" from the past', 'bond 1 2 1 "Kin" past'),
        ("hit to 5", "hit Tom 5"),
        ("give lada to tom 2 silver", "give lada tom silver=2"),
        ("hit wolf 2", 'hit "Wolf" 2'),
        ("hit wolf 2 3", 'hit "Wolf 2" 3'),
        ("fight 1 wolf2 +1", 'fight 1 "Wolf 2" bonus=+1'),
        ("road To From", 'road "To" "From"'),
    ],
)
def test_a_word_is_dropped_or_joined_only_where_it_can_be_nothing_else(table, typed, plain):
    table.do("hero add Max; hero add Tom; foe add Wolf hp=9; foe add Wolf hp=9")
    assert parse(typed, table.campaign) == parse(plain, table.campaign)


def test_a_counter_and_a_move_are_told_and_taken_in_either_language(shelf):
    with Game("tale", create=True) as game:
        game.run("hero add Ann archetype=Witch")
        hero = game.view()["heroes"]["Ann"]
    (counter,), move = hero["counters"], hero["moves"][0]
    with Game("tale", language="ru") as game:
        t = game._wording
        assert t.term(counter) != counter
        assert t.term(counter) in game.run(f"counter ann {t.term(counter)} -1")
        assert t.term(move) in game.run(f'forget ann "{t.term(move)}"')
        after = game.view()["heroes"]["Ann"]
    assert after["counters"] == {counter: hero["counters"][counter] - 1}
    assert after["moves"] == hero["moves"][1:]
