"""The parts that a parser is configured from."""
