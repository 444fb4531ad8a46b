"""From what people type to commands: the parser, completion and usage."""
