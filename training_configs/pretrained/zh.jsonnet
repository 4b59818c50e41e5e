// The bundled model `zh`. The variable GCDT names a checkout of that corpus.
local parser = import '../lib/parser.libsonnet';
local training = import '../lib/training.libsonnet';

training.experiment(training.defaults {
  data: training.gcdt(std.extVar('GCDT')),
  reader: { type: 'cdp_rs3', labels: 'fine' },
  model: parser(),
  batch_size: 1,
  epochs: 20,
  choose_by: ['+full', '+gold_edus_full'],
})
