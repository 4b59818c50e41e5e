// Section 3.3: the same three models in English, scored as Yu et al. (2018) are.
local training = import '../../lib/training.libsonnet';

{
  // For RST-DT, change this line to training.rst_dt('RST-DT').
  data: training.english_sample,
  // The paper does not say whether it used UDA here. A file from `cdp paraphrase` turns it on.
  unlabelled: null,

  encoder+: { model_name: 'google-bert/bert-base-cased', revision: null },
  binarisation: 'right',
  metrics: {
    metric: { variant: 'rst', tree: 'right' },
    more_metrics: { original: { tree: 'right' } },
  },
}
