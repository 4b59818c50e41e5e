// The bundled model `en`. The variable GUM names a checkout of that corpus.
local parser = import '../lib/parser.libsonnet';
local training = import '../lib/training.libsonnet';

training.experiment(training.defaults {
  data: training.gum(std.extVar('GUM')),
  reader: { type: 'cdp_rs3', labels: 'fine' },
  model: parser() { encoder+: training.roberta_base { fold_script: false } },
  oracle_mode: 'dynamic',
  batch_size: 1,
  epochs: 9,
  choose_by: ['+full', '+gold_edus_full'],
})
