"""Campaigns on disk: TinyDB files, locking, recovery, export, and the files that users bring."""
