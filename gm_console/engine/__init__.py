"""The open campaign: apply, preview, undo, redo, amend and checkpoints."""
