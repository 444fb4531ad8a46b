"""Between adventures: rest, feasts, levels and the end of a session."""
