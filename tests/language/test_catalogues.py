import re
import tomllib
from collections import Counter
from pathlib import Path
from string import Formatter

import pytest

import gm_console.api
from gm_console.language.choices import PICKS
from gm_console.language.spellings import spellings
from gm_console.language.usage import command_title
from gm_console.language.vocabulary import VERBS
from gm_console.rules.core.event import EVENTS
from gm_console.rules.core.house import GAME_QUESTIONS
from gm_console.rules.moves import MOVES
from gm_console.text.catalogue import FOLDER, LANGUAGES, Wording, entries
from gm_console.text.retelling import TOLD_TOGETHER
from gm_console.text.sentences import COMPOSED
from gm_console.ui.pages.registry import REGISTRY

FILES = sorted(path.stem for path in (FOLDER / "en").glob("*.toml"))
SOURCE = "\n".join(p.read_text("utf-8") for p in Path(gm_console.__file__).parent.rglob("*.py"))


def fields(template):
    return {name for _, name, _, _ in Formatter().parse(template) if name}


@pytest.mark.parametrize("file", FILES)
def test_both_languages_have_the_same_keys_and_fields(file):
    english, russian = (entries(language, file) for language in LANGUAGES)
    assert {key: fields(text) for key, text in english.items()} == {
        key: fields(text) for key, text in russian.items()
    }


@pytest.mark.parametrize(
    ("prefix", "pattern"),
    [
        ("refusals.", r'Refusal\(\s*"(\w+)"'),
        ("", r'\bt\(\s*"([\w.]+)"'),
    ],
)
def test_every_key_named_in_the_source_exists(prefix, pattern):
    keys = set(re.findall(pattern, SOURCE))
    assert keys
    assert [key for key in keys if Wording("en").get(prefix + key) is None] == []


@pytest.mark.parametrize("file", ["refusals", "events"])
def test_no_sentence_is_unused(file):
    assert [key for key in entries("en", file) if not re.search(rf'["."]{key}"', SOURCE)] == []


def test_every_command_move_and_action_is_named_in_russian():
    t = Wording("ru")
    texts = [t(f"moves.{move.id}.{part}") for move in MOVES for part in ("name", "rule")]
    texts += [t(f"ui.action.{each.id}") for each in REGISTRY.actions if each.id != "language"]
    texts += [t.word(pick) for pick in PICKS]
    for verb, command in VERBS.items():
        texts += [t.word(verb, "verbs"), command_title(t, verb)]
        for slot in command.slots().values():
            options = [o for o in getattr(slot.spec, "options", ()) if not o.startswith("-")]
            texts += [t(f"forms.label.{slot.word}"), *map(t.word, [slot.word, *options])]
    assert [text for text in texts if not re.search("[а-яё]", text, re.IGNORECASE)] == []


def test_no_spelling_means_two_things():
    groups = [[each for verb in VERBS for each in spellings(verb, "verbs")]]
    groups.append([each for pick in PICKS for each in spellings(pick)])
    for command in VERBS.values():
        named = [
            slot.word for slot in command.slots().values() if slot.name not in command.positional
        ]
        groups.append([each for word in named for each in spellings(word)])
    assert [word for group in groups for word, count in Counter(group).items() if count > 1] == []


@pytest.mark.parametrize(
    ("days", "text"),
    [
        (1, "1 день"),
        (2, "2 дня"),
        (5, "5 дней"),
        (11, "11 дней"),
        (21, "21 день"),
        (112, "112 дней"),
    ],
)
def test_russian_plurals(days, text):
    assert Wording("ru")("ui.food.days", days=days).endswith(text)


def test_users_text_is_never_a_template(table):
    assert table.do('note "{0} {text} # {x:?}" public') == "Note: {0} {text} # {x:?}"


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_event_has_its_sentences_and_they_use_only_its_fields(language):
    t = Wording(language)
    for kind, event in EVENTS.items():
        own = set(event.model_fields)
        for catalogue in ("events", "recap")[: 1 + bool(event.section)]:
            assert t.get(f"{catalogue}.{kind}"), f"Write [{catalogue}] {kind} in {language}/"
        assert fields(t.get(f"events.{kind}")) <= own | set(COMPOSED.get(event, ())), kind
        assert set(event.public) <= own, kind
        if event.section:
            together = {"names"} if event in TOLD_TOGETHER else set()
            assert fields(t.get(f"recap.{kind}")) <= set(event.public or own) | together, kind


def test_the_parts_words_belong_to_a_catalogue():
    for path in FOLDER.glob("*/parts/*.toml"):
        assert set(tomllib.loads(path.read_text("utf-8"))) <= set(FILES), path


@pytest.mark.parametrize("language", LANGUAGES)
def test_no_entry_is_written_twice(language):
    def keys(table, start):
        for key, value in table.items():
            yield from keys(value, (*start, key)) if isinstance(value, dict) else [(*start, key)]

    written = Counter(
        key
        for path in (FOLDER / language).rglob("*.toml")
        for key in keys(
            tomllib.loads(path.read_text("utf-8")), (path.stem,) * (path.parent.name != "parts")
        )
    )
    assert [key for key, times in written.items() if times > 1] == []


@pytest.mark.parametrize("language", LANGUAGES)
def test_each_closing_question_has_its_words(language):
    assert [q for q in GAME_QUESTIONS if not Wording(language).get(f"ui.end.ask.{q}")] == []
