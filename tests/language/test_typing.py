from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gm_console.intake.dispatch import submit
from gm_console.language.completion import complete
from gm_console.language.parser import parse
from gm_console.language.tokens import quote, tokenize
from gm_console.language.vocabulary import VERBS
from gm_console.rules.core.formula import Formula
from gm_console.rules.core.refusal import Refusal
from gm_console.text.catalogue import Wording, entries
from gm_console.text.sentences import explain
from tests.playing import check_refusal, refusals


@pytest.mark.parametrize(
    ("typed", "same_as"),
    [
        ("УРОН еж 2К6+1 проникающий", "hit 3 2d6+1 pierce"),
        ("лечить все д8", "heal all d8"),
        ("лечить 1,2,3 д8", "heal dob,lada,ЁЖ d8"),
        ("hit dob, lada 3", "hit 1,2 3"),
        ('hit "Bandit 1" 3', "hit b1 3"),
        ("hit bandit10 3", "hit «bandit 10» 3"),
        ("травма 1 чутье «глаз заплыл»", "injure 1 instinct глаз заплыл"),
        ("схватка 1 b2 издалека судьба 3,4 +1 урон=5", "fight 1 b2 damage=5 +1 3,4 fate ranged"),
        ("путь 2 дней=2 навь выбор=тихо,место", "journey 2 days=2 spirit pick=quiet,place"),
        ("припасы 1 −2", "supplies 1 -2"),
        ("купить 1 припасы цена=1 число=2", "buy 1 supplies price=1 count=2"),
        ("note the secret door secret", 'note "the secret door secret" secret'),
        ("note secret Olga lies", 'note "secret Olga lies"'),
        ("note public bath", 'note "public bath" secret'),
        ("заметка он оборотень открыто", 'note "он оборотень открыто" secret'),
        ('заметка "Он оборотень" секретно', 'note "Он оборотень"'),
        ('заметка "Староста платит" открыто', 'note "Староста платит" secret=off'),
        ('reword "ferry" secret plans', 'reword "ferry" "secret plans" secret'),
        ("place add Ford known=off", "place add Ford hidden"),
        ('место добавить "Вход" опасное', "place add Вход dangerous"),
        ("место добавить Тёмный вход опасное", 'place add "Тёмный вход" dangerous'),
        ("remind 3 Market day every=3", 'remind 3 "Market day" every=3'),
        ("bond 1 2 2 out of my past", 'bond 1 2 2 "out of my past" past'),
        ("item add 1 Arrow weight=0,10", "item add 1 Arrow weight=.1"),
        ("fight 1 8 цель=b2", "fight 1 b2 8"),
        ("interfere 1 mind target=2", "interfere 1 2 mind"),
        ("fight 1 8", "fight dobrynya dice=8"),
    ],
)
def test_two_ways_of_typing_mean_the_same(table, typed, same_as):
    table.do("foe add Bandit hp=5 count=10")
    assert parse(typed, table.campaign) == parse(same_as, table.campaign)


def test_a_whole_name_beats_a_beginning(table):
    table.do("hero add Lad; hit lad 1")
    assert (table["Lad.hp"], table["Lada.hp"]) == (19, 16)


def test_a_keyword_beats_a_name_and_quotes_force_the_name(table):
    table.do('hero add All; foe add Ranged hp=9; hit "all" 5; fight 1 ranged 6 damage=2')
    assert table.values(["All.hp", "Lada.hp", "Ranged.hp"]) == {
        "All.hp": 15,
        "Lada.hp": 16,
        "Ranged.hp": 9,
    }
    table.do('fight 1 "ranged" 6 damage=2 counter=0')
    assert table["Ranged.hp"] == 7


def test_an_unclear_name_is_refused_with_the_candidates(table):
    table.do("hero add Lyuba")
    assert "Lada, Lyuba" in table.refused("hit l 1", "unclear_name")


@refusals(
    ("", "hti 1 2", "unknown_verb"),
    ("", "hit 1", "missing"),
    ("", "hit 9 1", "no_such_seat"),
    ("", "hit 1,ghost 1", "unknown_name"),
    ("", "hit none 1", "nobody"),
    ("", "hit 1 2 3", "unexpected_word"),
    ("", "buy 1 supplies 5", "unnamed_number"),
    ("", "forge 1 Elder", "unknown_npc"),
    ("", "hit 1 0d6", "bad_dice"),
    ("", "supplies 1 2", "needs_sign"),
    ("", "hero add X colour=red", "unknown_field"),
    ("", 'hero add "X', "open_quote"),
    ("", 'hero add "X\x1b[2J"', "control_character"),
    ("", "roll 1 darring 8", "bad_option"),
    ("", "defy 1 mind 7 8", "given_twice"),
    ("", "defy all mind 7", "only_one"),
)
def test_refusal(table, script, typed, code):
    check_refusal(table, script, typed, code)


@pytest.mark.parametrize(
    ("typed", "code", "limit"),
    [
        ("note " + "x" * 1996, "line_limit", "2000"),
        ("hero add " + "x" * 61, "too_long", "60"),
        ("foe add " + "x" * 60 + " hp=1 count=2", "too_long", "60"),
        ("silver 1 +1000001", "number_limit", "1000000"),
        ("hit 1 " + "9" * 1900, "number_limit", "1000000"),
        ("dice 101d6", "dice_limit", "100"),
        ("dice d1001", "dice_limit", "1000"),
        ("foe add Rat hp=1 count=101", "out_of_range", "100"),
        ("journey 1 days=366", "out_of_range", "365"),
        ("recover 1 days=366", "out_of_range", "365"),
    ],
    ids=lambda value: value[:24],
)
def test_a_limit_is_named(table, typed, code, limit):
    assert limit in table.refused(typed, code)


def test_the_party_has_a_limit(table):
    table.do(";".join(f"hero add H{n}" for n in range(21)))
    assert "24" in table.refused("hero add Extra", "hero_limit")


@pytest.mark.parametrize(
    ("typed", "first"),
    [
        ("jou", "journey "),
        ("схв", "схватка "),
        ("hit е", "hit Ёж"),
        ("hit lada,d", "hit lada,Dobrynya"),
        ("injure 1 in", "injure 1 instinct"),
        ("journey 2 da", "journey 2 days="),
        ("hero add Mila archetype=wi", "hero add Mila archetype=Witch"),
        ("foe add ле", "foe add Леший"),
        ("shift 3 wo", "shift 3 Wolf"),
        ('buy 1 "mail s', 'buy 1 "Mail shirt"'),
        ("fight 1 9 pick=pu", "fight 1 9 pick=push"),
    ],
)
def test_completion(table, typed, first):
    assert complete(typed, table.campaign, Wording("en"))[0].line == first


WORDS = [
    text.split("|")[0] for language in ("en", "ru") for text in entries(language, "typing").values()
]
PIECES = st.sampled_from([*WORDS, *'123,,==::""«»+-  ', "2d6", "=8", "lada", "٣", "²"]) | st.text(
    max_size=4
)


@settings(max_examples=600)
@given(
    st.sampled_from([*VERBS, ""]),
    st.lists(st.tuples(PIECES, st.sampled_from([" ", " ", "", "="])), max_size=6),
)
def test_junk_yields_only_refusals(table, verb, pieces):
    typed = f"{verb} {''.join(piece + glue for piece, glue in pieces)}"
    if table.state.last_roll is None:
        table.do("fight 1 9")
    complete(typed, table.campaign, Wording("ru"))
    try:
        submit(table.campaign, parse(typed, table.campaign), dry_run=True)
    except Refusal as refusal:
        assert explain(Wording("en"), refusal).isprintable()
        assert explain(Wording("ru"), refusal).isprintable()


@settings(max_examples=400)
@given(st.text("0123456789dкдDК+-− x", max_size=12) | st.text())
def test_junk_dice_are_refused_or_within_the_limits(text):
    with suppress(Refusal):
        dice = Formula.parse(text)
        assert sum(term.dice.number for term in dice.terms) <= 100
        assert all(1 <= term.dice.sides <= 1000 for term in dice.terms)
        assert Formula.parse(str(dice)) == dice


@given(st.text(st.characters(exclude_categories=["Cc"]), min_size=1, max_size=20))
def test_any_name_can_be_quoted(name):
    assert [token.text for token in tokenize(quote(name))] == [name]
