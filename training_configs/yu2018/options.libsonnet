// The data and hyper-parameters of Yu et al. (2018), section 3.1. docs/yu2018.md explains them.
local training = import '../lib/training.libsonnet';

{
  // For a real treebank, change these two lines to, for instance:
  //   training.gum('GUM')         and  training.held_out('GUM/dep')
  //   training.rst_dt('RST-DT')   and  { train: 'ptb-train.conllu', validation: 'ptb-dev.conllu' }
  data: training.english_sample,
  dependencies: training.english_sample,

  // The trees' CoNLL-U, if it lies neither beside them nor in GUM's `dep`.
  conllu: null,
  // Pretrained word vectors in GloVe's format, of `word_size` numbers each.
  vectors: null,
  // An archive from biaffine.jsonnet. Without one, a config with syntax first trains its own.
  biaffine: null,

  word_size: 200,
  size: 200,
  dropout: 0.5,
  rate: 1e-3,
  l2: 1e-6,
  clipping: 10,
  batch_size: 8,
  epochs: 60,
  oracle: 'cost',  // 'subtree' is equation 6
  alpha: 0.7,
  first_student_epoch: 0,
  biaffine_epochs: 30,
  biaffine_rate: 3e-3,
  cuda_device: null,  // a GPU if there is one
  seed: 1,

  seeds:: { random_seed: $.seed, numpy_seed: $.seed, pytorch_seed: $.seed },
  embedding:: { embedding_dim: $.word_size, pretrained_file: $.vectors },
  // Words seen once stand for unknown ones. The commonest pretrained words are kept, seen or not.
  vocabulary(namespace):: { min_count: { [namespace]: 2 } } + if $.vectors == null then {} else {
    pretrained_files: { [namespace]: $.vectors },
    min_pretrained_embeddings: { [namespace]: 50000 },
  },
}
