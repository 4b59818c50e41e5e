"""AllenNLP models, and how they are stored."""

import warnings

# These libraries' dependencies call deprecated code as they load, which no user can mend.
with warnings.catch_warnings(action="ignore"):
    import allennlp.models  # noqa: F401
    import allennlp_models.structured_prediction.models  # noqa: F401

# Importing registers them, so that an archive loads without `--include-package`.
from cdp_allennlp.models import discourse_parser, pipeline, stages, word_parser  # noqa: E402, F401
from cdp_allennlp.modules import chart, pooled_spans, shift_reduce, text_spans  # noqa: E402, F401
