"""What several players were asked for stays on disk until it is committed."""

from collections.abc import Iterator

from gm_console.storage.drafts import Answers, Drafts
from gm_console.ui.desk import Desk
from gm_console.ui.drawing.editor import Editor


class KeptAnswers:
    def __init__(self, desk: Desk, drafts: Drafts) -> None:
        self._desk, self._drafts = desk, drafts
        self._on_disk = [each for each in drafts.answers() if each.tab in desk.tabs]

    def restore(self) -> list[str]:
        """Returns the tabs that were filled in. Answers that play has passed are left out."""
        for each in self._on_disk:
            page = self._desk.tab_page(each.tab)
            if each.subject == repr(page.draft_is_for()):
                texts = {key: Editor(text, len(text)) for key, text in each.texts.items()}
                page.memory.values, page.cursor = {**each.choices, **texts}, each.cursor
        return [each.tab for each in self._held()]

    def keep(self) -> None:
        if (held := list(self._held())) != self._on_disk:
            self._on_disk = held  # First, so that a full disk is reported once for each answer.
            self._drafts.keep_answers(held)

    def _held(self) -> Iterator[Answers]:
        for tab, page in self._desk.tabs_with_answers():
            entered = page.memory.values
            texts = {key: each.text for key, each in entered.items() if isinstance(each, Editor)}
            yield Answers(
                tab=tab,
                subject=repr(page.draft_is_for()),
                choices={key: each for key, each in entered.items() if key not in texts},
                texts=texts,
                cursor=page.cursor,
            )
