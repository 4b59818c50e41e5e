"""AllenNLP models, and how they are stored."""

import warnings

# AllenNLP's dependencies call deprecated parts of torch as they load, which no user can mend.
with warnings.catch_warnings(action="ignore", category=FutureWarning):
    import allennlp.models  # noqa: F401
