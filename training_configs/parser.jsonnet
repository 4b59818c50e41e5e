// The complete parser. As it stands, it trains on a small invented sample.
local parser = import 'lib/parser.libsonnet';
local training = import 'lib/training.libsonnet';

training.experiment(training.defaults {
  // For a real treebank, change this line to one of:
  //   training.gcdt('GCDT')                  a checkout of GCDT
  //   training.held_out('CDTB')              CDTB-14, or any treebank with no dev set
  //   { train: 'A', validation: 'B' }        files, folders or globs
  data: training.sample,

  // For unsupervised data augmentation, name a file from `cdp paraphrase`.
  paraphrases: null,

  // 'frozen', 'lora' or 'full'. docs/training.md lists the other settings.
  model: parser() { encoder+: { tuning: 'frozen' } },
})
