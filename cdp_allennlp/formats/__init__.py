"""Reading and writing: one module a format, each between text and `Document`."""
