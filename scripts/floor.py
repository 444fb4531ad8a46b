"""The benchmark's floor: the smallest Textual app with one line and one input."""

from textual.app import App, ComposeResult
from textual.widgets import Input, Static


class Floor(App[None]):
    def compose(self) -> ComposeResult:
        yield Static("900/900")
        yield Input()

    def on_input_submitted(self, event: Input.Submitted) -> None:
        self.query_one(Static).update(f"{event.value}/900")
        event.input.clear()


if __name__ == "__main__":
    Floor().run()
