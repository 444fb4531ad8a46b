"""The players' screen, for a second terminal or a TV."""
