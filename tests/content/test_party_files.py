import pytest

from tests.playing import program

ENGLISH = [
    ["Name", "Daring", "Instinct", "Fate", "HP", "Damage", "Drive"],
    ["Ёж", "2", "-1", "none", "24", "d8", "Быть первым, а не вторым"],
    ["Лада", "0", "1", "2", "", "", ""],
]
RUSSIAN = [
    ["ОЗ", "имя", "УДАЛЬ", "Чутье", "Судьба", "Урон", "Стремление"],
    ["24", "Ёж", "+2", "−1", "нет", "к8", "Быть первым, а не вторым"],
    ["", " Лада ", "", "+1", "2", "", ""],
]
EXPECTED = {
    "Ёж.hp": 24,
    "Ёж.stats": {"daring": 2, "instinct": -1, "mind": 0, "heart": 0},
    "Ёж.fate": None,
    "Ёж.damage": "d8",
    "Ёж.drive": "Быть первым, а не вторым",
    "Лада.hp": 20,
    "Лада.stats.instinct": 1,
    "Лада.fate": 2,
}


def sheet(rows, delimiter=",", encoding="utf-8", line_end="\r\n"):
    lines = (delimiter.join(f'"{c}"' if delimiter in c else c for c in row) for row in rows)
    return (line_end.join(lines) + line_end).encode(encoding)


FORMS = {
    "plain": sheet(ENGLISH, line_end="\n"),
    "with a BOM": sheet(ENGLISH, encoding="utf-8-sig"),
    "old Mac line ends": sheet(ENGLISH, line_end="\r"),
    "Russian with semicolons": sheet(RUSSIAN, ";"),
    "UTF-16 with tabs": sheet(RUSSIAN, "\t", "utf-16"),
    "UTF-16 with no BOM": sheet(RUSSIAN, "\t", "utf-16-be"),
    "Windows-1251": sheet([[c.replace("−", "–") for c in row] for row in RUSSIAN], ";", "cp1251"),
    "a title with quotes": '"Волки" в пути\n'.encode() + sheet(RUSSIAN, ";"),
    "dashes for blanks": sheet([[cell or "—" for cell in row] for row in ENGLISH]),
    "a row of totals": sheet([*RUSSIAN, ["", "Итого:", "2"]], ";"),
    "a title": sheet([["Отряд, зима"], [""] * 7, *RUSSIAN], ";"),
    "a title that is a field's name": sheet([["Герой"], *RUSSIAN], ";"),
    "Excel's separator hint": sheet([["sep=;"], *RUSSIAN], "\t").replace(b"\t", b";"),
    "empty rows and columns": sheet(
        [["", *row, ""] for row in (ENGLISH[0], [""], *ENGLISH[1:], [""] * 7)]
    ),
    "formatted numbers": sheet(
        [[{"24": "24,00", "+2": "'+2"}.get(c, c) for c in row] for row in RUSSIAN], ";"
    ),
}


@pytest.fixture
def bring(empty, tmp_path):
    def run(content):
        (path := tmp_path / "party.csv").write_bytes(content)
        empty.close()
        done = program("party", "test", path)
        empty.reopen()
        return done

    return run


@pytest.mark.parametrize("form", FORMS)
def test_a_party_is_read_whole_as_one_step_of_undo(empty, bring, form):
    assert bring(FORMS[form]).returncode == 0
    assert list(empty["heroes"]) == ["Ёж", "Лада"]
    assert empty.values(EXPECTED) == EXPECTED
    empty.do("undo")
    assert empty["heroes"] == {}


def test_an_unknown_column_is_reported(empty, bring):
    assert "Player" in bring(b"Name,Player,Archetype\nAnn,Sam,witch\n").stdout
    assert empty["Ann.hp"] == 16


@pytest.mark.parametrize(
    ("content", "told"),
    [
        ("Our party\nИмя;ОЗ\nAnn;9\n\nBob;много\n", "row 5, column ОЗ, value “много”"),
        ("name,mind\nAnn,1\nBob,1.5\n", "row 3, column mind, value “1.5”"),
        ("name,damage\nAnn,big\n", "row 2, column damage, value “big”"),
        ("name,hp\nAnn,9\nANN,8\n", "row 3, column name, value “ANN”"),
        ("name,hp\nAnn,9\n,8\n", "row 3, column name"),
        ("name,hp\nAnn,9,7\n", "row 2: “7” is beyond the last column"),
        ('name,hp\n"Ann,9\nBob,8\n', "row 2: a quote"),
        ("name,hp,оз\nAnn,9,8\n", "“hp” and “оз”"),
        ("Ann,9\n", "no header row"),
        ("name\n" + "x" * 5_300_000, "5 MB"),
    ],
    ids=lambda value: value[:30],
)
def test_a_bad_file_is_named_exactly_and_adds_nobody(empty, bring, content, told):
    done = bring(content.encode())
    assert done.returncode == 1
    assert told in done.stderr
    assert empty["heroes"] == {}


WOUNDED = {"Ann.hp": 9, "Ann.max_hp": 14, "Bob.hp": 20, "Bob.max_hp": 20, "Ann.stats.daring": 2}


@pytest.mark.parametrize(
    "content",
    [
        "Name,Max HP,Current HP,Daring\nAnn,14,9,2\nBob,20,20,0\n",
        "Name,HP,HP (max),Daring\nAnn,9,14,2\nBob,20,20,0\n",
        "Имя;ОЗ;Текущие ОЗ;Удаль\nAnn;14;9;2\nBob;20;;0\n",
        "Имя;ОЗ;Макс;Удаль\nAnn;9;14;2\nBob;20;20;0\n",
        "Герой;ОЗ;;Удаль\n;тек;макс;\nAnn;9;14;2\nBob;20;20;0\n",
        "Параметр;Ann;Bob;Примечание\nОЗ;9/14;20;в бою\nУдаль;2;0;\n",
        "Имя;ОЗ;Удаль\nAnn;9/14;2\nBob;20;0\n;;\nНа болоте;;\nЛеший;30;\n",
        "Имя;ОЗ;Удаль\nAnn;9/14;2\nBob;20;0\nСреднее;17;1\n* после 3 сессии;;\n",
        "Character name,Hit points,Daring\nAnn,9/14,2\nBob,20,0\n",
        "Name,Ann,Bob\nHP,9 / 14,20\nDaring,+2,0\n",
        "Our party\n,Ann,Bob\nMax HP,14,20\n\nHP,9,20\nDaring,2,0\n",
        'Name,"Max\nHP","Current\nHP",Daring\nAnn,14,9,2\nBob,20,20,0\n',
    ],
)
def test_sheets_of_every_shape_give_the_same_wounded_party(empty, bring, content):
    assert bring(content.encode()).returncode == 0
    assert (list(empty["heroes"]), empty.values(WOUNDED)) == (["Ann", "Bob"], WOUNDED)


def test_what_was_understood_is_told_column_by_column(bring):
    told = bring(b"Character,Hit points,Current HP\nAnn,14,9\n").stdout
    assert "Character → Name, Hit points → " in told
    assert "Current HP" in told


@pytest.mark.parametrize("name", ["José".encode("cp1252"), b"?????"])
def test_a_garbled_name_is_refused_with_advice(empty, bring, name):
    done = bring(b"name,hp\nAnn,9\n" + name + b",8\n")
    assert (done.returncode, "UTF-8" in done.stderr, empty["heroes"]) == (1, True, {})


def test_what_may_be_no_hero_is_pointed_out(bring):
    told = bring(b"Name,HP\nAnn,9\nCart,\nFoes,\nOgre,30\n").stdout
    assert "only a name for: Cart" in told
    assert "“Foes” and all after it" in told
