"""The desk's pages: a folder for each part of the game, named as in `rules/`."""
