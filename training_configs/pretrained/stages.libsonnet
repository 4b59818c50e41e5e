// The Chinese models train in two stages. In `passages`, LoRA adapts every layer of BERT, with an
// update for each short passage. In `documents`, that encoder is kept and the heads see whole trees.
local parser = import '../lib/parser.libsonnet';
local training = import '../lib/training.libsonnet';

{
  zh: {
    data: training.gcdt(std.extVar('GCDT')),
    size: 256,
    encoder: { lora_rank: 16 },
    passages: { epochs: 5 },
    documents: { epochs: 12 },
  },

  // A third of BERT and smaller heads, taught by `zh` on GCDT and on the unlabelled TEXTS.
  zh_fast: {
    local taught = {
      taught: { teacher: 'zh', directory: std.extVar('RUNS') + '/lessons' },
      model+: { imitator: { size: 2 * $.zh.size, weight: 60 } },
    },
    data: $.zh.data,
    size: 128,
    encoder: { layers: [2, 4], lora_rank: 32 },
    passages: taught {
      taught+: { texts: std.extVar('TEXTS') },
      // So much text leaves little to overfit.
      dropout: 0.1,
      varying+: { passage_characters: 230, unbroken: 0.1 },
      lora_rate: 1e-3,
      epochs: 3,
    },
    documents: taught { epochs: 8 },
  },

  local shared(recipe, dropout) = training.defaults {
    data: recipe.data,
    dropout: dropout,
    model: parser(recipe.size, self.dropout) { encoder+: { tuning: 'lora' } + recipe.encoder },
    oracle_mode: 'dynamic',
    batch_size: 1,
  },

  passages(recipe):: training.experiment(shared(recipe, 0.2) {
    reader: { type: 'cdp_treebank_with_words', labels: 'fine' },
    model+: {
      encoder+: { transformer_dropout: false },
      segmenter+: { weight: 3 },
      word_tagger: { weight: 1.5 },
    },
    varying: { passage_characters: 170, unbroken: 0.25 },
    lora_rate: 6e-4,
    warmup: 80,
    choose_by: ['+segmentation', '+full'],
  } + recipe.passages),

  documents(recipe, first_run):: training.experiment(shared(recipe, 0.3) {
    model+: {
      encoder+: { keep_tuned: true },
      initializer: { regexes: [['.*', { type: 'pretrained', weights_file_path: first_run + '/best.th' }]] },
    },
    varying: { unbroken: 0.25 },
    choose_by: ['+full', '+gold_edus_full'],
  } + recipe.documents) {
    vocabulary: { type: 'from_files', directory: first_run + '/vocabulary' },
  },
}
