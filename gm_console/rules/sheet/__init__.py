"""Commands that edit the sheets directly: the GM's bookkeeping rather than the game's moves."""
