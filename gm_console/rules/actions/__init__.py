"""The basic moves, and rolls that the published rules leave out."""
