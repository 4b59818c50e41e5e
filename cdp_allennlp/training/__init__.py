"""Training and evaluation under the `allennlp` command."""
