// The bundled model `zh-fast`: a third of BERT and smaller heads. `make zh-fast` fills the folder
// TREES with GCDT's training trees, and with those that `zh` gives for unlabelled text.
local parser = import '../lib/parser.libsonnet';
local training = import '../lib/training.libsonnet';

training.experiment(training.defaults {
  data: training.gcdt(std.extVar('GCDT')) { train: std.extVar('TREES') },
  model: parser(size=128, dropout=0.2) { encoder+: { layers: [2, 4] } },
  oracle_mode: 'dynamic',
  batch_size: 2,
  epochs: 7,
  rate: 2e-3,
  choose_by: ['+full', '+gold_edus_full'],
})
