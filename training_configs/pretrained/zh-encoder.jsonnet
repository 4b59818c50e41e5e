// The first stage of `zh`: LoRA adapts every layer of BERT, with an update for each short passage.
// The variable GCDT names a checkout of that corpus.
local parser = import '../lib/parser.libsonnet';
local training = import '../lib/training.libsonnet';

training.experiment(training.defaults {
  data: training.gcdt(std.extVar('GCDT')),
  reader: { type: 'cdp_treebank_with_words', labels: 'fine' },
  model: parser(dropout=0.2) {
    encoder+: { tuning: 'lora', lora_rank: 16, transformer_dropout: false },
    segmenter+: { weight: 3 },
    word_tagger: { weight: 1.5 },
  },
  varying: { passage_characters: 170, unbroken: 0.25 },
  oracle_mode: 'dynamic',
  batch_size: 1,
  epochs: 4,
  lora_rate: 6e-4,
  warmup: 80,
  choose_by: ['+segmentation', '+full'],
})
