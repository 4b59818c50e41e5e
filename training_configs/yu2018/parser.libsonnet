// The discourse parser. `own` is a config's own options, and `changes` are its caller's.
function(own, changes)
  local options = (import 'options.libsonnet') + { oracle_mode: 'dynamic', syntax: null } + own + changes;
  local bilstm = { type: 'cdp_bilstm', hidden_size: options.size / 2 };
  options.seeds {
    dataset_reader: { type: 'cdp_treebank_with_words', labels: 'coarse', conllu: options.conllu },
    train_data_path: options.data.train,
    validation_data_path: options.data.validation,
    datasets_for_vocab_creation: ['train'],
    vocabulary: options.vocabulary('lemmas'),
    model: {
      type: 'cdp_word_parser',
      word_encoder: {
        lemmas: options.embedding,
        tags: { embedding_dim: options.size },
        contextualiser: bilstm,
        dropout: options.dropout,
      },
      [if options.syntax != null then 'syntax']: options.syntax {
        archive: options.biaffine,
        [if options.biaffine == null then 'experiment']: (import 'biaffine.jsonnet')(changes),
      },
      edu_encoder: bilstm,
      builder: { oracle: options.oracle },
      dropout: options.dropout,
      more_metrics: { rst: { variant: 'rst' } },
    },
    data_loader: { batch_size: options.batch_size, shuffle: true },
    validation_data_loader: { type: 'cdp_whole', batch_size: 16, shuffle: false },
    trainer: {
      num_epochs: options.epochs,
      cuda_device: options.cuda_device,
      validation_metric: '+rst_gold_edus_full',
      grad_norm: options.clipping,
      optimizer: { type: 'adam', lr: options.rate, weight_decay: options.l2 },
      callbacks: [{
        type: 'cdp_oracle',
        mode: options.oracle_mode,
        alpha: options.alpha,
        first_student_epoch: options.first_student_epoch,
      }],
      checkpointer: { keep_most_recent_by_count: 1 },
      run_confidence_checks: false,
    },
    // The dependency parser's config and vocabulary, so that the archive needs no other.
    [if options.syntax != null then 'include_in_archive']: ['syntax'],
    evaluation: { type: 'cdp_parseval' },
  }
