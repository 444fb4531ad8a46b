"""A card's picture, and putting a card on the TV."""

import io

import pytest
from PIL import Image

from gm_console.rules.core import limits
from gm_console.rules.notebook.pictures import picture_of
from tests.phones.serving import eventually, fetch, hosting, opened, served, view_of
from tests.playing import Table, contents, program

_TURNED, _MAKER = 0x0112, 0x010F


@pytest.fixture
def photo(tmp_path):
    exif = Image.Exif()
    exif.update({_TURNED: 6, _MAKER: "Xyzzy"})
    Image.new("RGB", (4000, 1000), "red").save(path := tmp_path / "my photo.JPG", exif=exif)
    return path


def kept(table, name):
    return table.campaign.pictures.get(picture_of(table.state, table.state.card_named(name)))


def test_a_picture_is_turned_shrunk_and_stripped_and_goes_with_the_export(table, photo, tmp_path):
    table.do(f'npc add Miller; picture miller "{photo}"')
    photo.unlink()
    assert program("export", "test", tmp_path / "out.json").returncode == 0
    assert program("import", tmp_path / "out.json", "--as", "copy").returncode == 0
    content = kept(Table(table.shelf, "copy", create=False), "Miller")
    picture = Image.open(io.BytesIO(content))
    assert (picture.size, dict(picture.getexif()), b"Xyzzy" in content) == ((480, 1920), {}, False)
    assert str(tmp_path) not in (tmp_path / "out.json").read_text("utf-8")


@pytest.mark.parametrize(("mode", "level"), [("I;16", 0x8000), ("L", 0x80), ("P", 0)])
def test_other_kinds_of_pixel_keep_their_shade(table, tmp_path, mode, level):
    Image.new(mode, (8, 8), level).save(path := tmp_path / "grey.png")
    table.do(f'picture lada "{path}"')
    shade = Image.open(io.BytesIO(kept(table, "Lada"))).convert("L").getpixel((4, 4))
    assert abs(shade - (128 if level else 0)) < 4


def test_what_is_no_picture_or_too_large_is_refused(table, photo, tmp_path):
    (text := tmp_path / "notes.png").write_text("<svg/>")
    (cut := tmp_path / "cut.jpg").write_bytes(photo.read_bytes()[:3000])
    Image.new("1", (8000, 7000)).save(vast := tmp_path / "vast.png")
    (heavy := tmp_path / "heavy.png").write_bytes(bytes(limits.PICTURE_MEGABYTES * 2**20 + 1))
    before = contents(table.folder)
    codes = {text: "not_a_picture", cut: "not_a_picture", vast: "picture_limit"}
    for path, code in (codes | {heavy: "file_limit", tmp_path: "not_a_file"}).items():
        assert str(path) in table.refused(f'picture lada "{path}"', code)
    table.refused("picture lada none", "no_picture")
    table.refused("display none", "nothing_on_display")
    assert contents(table.folder) == before


def test_it_is_served_only_while_its_card_is_known(table, photo):
    table.do(f'npc add Miller; write miller «Tall» public; picture miller "{photo}"')
    with served() as server:
        tv = server.links["table"]
        link = f"{tv}/pictures/{table.state.npcs.named('Miller').id}"
        assert fetch(link).status == 404
        table.do("display miller")
        with opened(link) as reply:
            assert (reply.headers["content-type"], reply.read()) == (
                "image/webp",
                kept(table, "Miller"),
            )
        assert "Tall" in fetch(tv).text
        table.do("hide miller")
        assert fetch(link).status == 404
        table.do("reveal miller; hit lada 1")
        eventually(lambda: view_of(tv)["heroes"]["Lada"]["hp"] == 15)
        assert view_of(tv)["display"] is None


async def test_a_card_is_on_the_tv_in_four_keys_besides_its_name(table):
    table.do("npc add Miller")
    async with hosting(table) as gm:
        await gm.press("/miller⏎ 6")
        assert "On the TV and the phones: Miller" in gm.words_in("log")
        await gm.press("⎋")
        await gm.click("Take “Miller” off the TV")
        assert "is taken off the TV" in gm.words_in("log")
