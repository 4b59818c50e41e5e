// The first stage of `zh-fast`: small heads over a frozen third of BERT. `make zh-fast` fills
// RUNS/trees with GCDT's training trees, and with those that `zh` gives for unlabelled text.
local parser = import '../lib/parser.libsonnet';
local training = import '../lib/training.libsonnet';

function(changes={}) training.experiment(training.defaults {
  data: training.gcdt(std.extVar('GCDT')) { train: std.extVar('RUNS') + '/trees' },
  model: parser(size=128, dropout=0.2) { encoder+: { layers: [2, 4] } },
  oracle_mode: 'dynamic',
  batch_size: 2,
  epochs: 7,
  rate: 2e-3,
  choose_by: ['+full', '+gold_edus_full'],
} + changes)
