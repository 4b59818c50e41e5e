// What the configs of Hung et al. (2020) share. docs/hung2020.md explains them.
local training = import '../lib/training.libsonnet';
local settings = import 'settings.libsonnet';

local defaults = training.defaults + settings.paper + {
  // For CDTB-14, change these lines to training.held_out('CDTB') and to your own paraphrases.
  data: training.sample,
  unlabelled: 'fixtures/cdtb12/paraphrases.jsonl',

  reader: { type: 'cdp_treebank', labels: 'coarse' },
  oracle_mode: null,
  paper_columns: true,
  binarisation: 'left',
  metrics: {
    metric: { tree: 'multiway', average: 'micro' },
    more_metrics: { binary_macro: { tree: 'right', average: 'macro' } },
  },
};

// `own` is a config's own options, and `changes` are its caller's.
function(own, changes) training.experiment(defaults + own + changes)
