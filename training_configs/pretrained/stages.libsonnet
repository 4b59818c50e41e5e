// The Chinese models train in stages. In `passages`, LoRA adapts every layer of BERT, with an update
// for each short passage, and later stages keep that encoder. In `english`, new heads learn from GUM
// through XLM-R. In `documents`, the heads see GCDT's whole trees.
local parser = import '../lib/parser.libsonnet';
local training = import '../lib/training.libsonnet';

{
  zh: {
    data: training.gcdt(std.extVar('GCDT')),
    size: 256,
    encoder: { lora_rank: 16 },
    passages: { epochs: 5 },
    english: { epochs: 5, seed: 2 },
    documents: { epochs: 12, rate: 5e-4, seed: 2 },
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

  // Starts from those `weights` of an earlier run, and leaves its encoder as it is.
  local after(run, weights) = {
    model+: {
      encoder+: { keep_tuned: true },
      initializer: { regexes: [[weights, { type: 'pretrained', weights_file_path: run + '/best.th' }]] },
    },
    vocabulary: { type: 'from_files', directory: run + '/vocabulary' },
  },

  english(recipe, earlier_run):: training.experiment(shared(recipe, 0.3) {
    data: training.gum(std.extVar('GUM')),
    bridge: {
      encoder: training.xlm_roberta_base { layers: [6, 8, 10, 12] },
      treebank: recipe.data.train,
    },
    oracle_mode: 'normal',
    validate: false,
  } + recipe.english) + after(earlier_run, 'lora_'),

  documents(recipe, earlier_run):: training.experiment(shared(recipe, 0.3) {
    varying: { unbroken: 0.25 },
    choose_by: ['+full', '+gold_edus_full'],
  } + recipe.documents) + after(earlier_run, '.*'),
}
