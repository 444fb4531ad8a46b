"""What all parts of the game share: the state, commands, events, dice and rolls."""
