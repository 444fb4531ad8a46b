"""The game's moves, one module a family. `rules.move_table` lists them."""
