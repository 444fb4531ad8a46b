"""A folder of Markdown notes, such as an Obsidian vault: reading one in, and writing one out."""
