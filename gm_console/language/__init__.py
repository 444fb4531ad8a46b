"""From what people type or bring to commands: the parser, completion and party files."""
