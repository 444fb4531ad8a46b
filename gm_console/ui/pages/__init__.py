"""The pages of the desk beside the party: its tabs and its forms, one file each."""
