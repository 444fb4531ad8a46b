"""The Textual interface: the dashboard, its side screens, and the players' screen."""
