"""AllenNLP dataset readers."""

from cdp_allennlp.patches import apply_patches

# `--include-package` imports this package, and every `allennlp` command needs a reader.
apply_patches()
