"""Copying text out of the program."""

from typing import Any

from textual.app import App

from gm_console.text.catalogue import Wording


def copy_out(app: App[Any], t: Wording, text: str) -> str:
    """Through the system's clipboard too, since not every terminal heeds the request to copy.

    Returns what to tell the user.
    """
    import pyperclip

    app.copy_to_clipboard(text)
    try:
        pyperclip.copy(text)
    except (pyperclip.PyperclipException, OSError):
        return t("ui.copy.unsure")
    return t("ui.copy.done")
