// Section 2.4.1: the biaffine dependency parser, with a BiLSTM of three layers.
function(changes={})
  local options = (import 'options.libsonnet') + changes;
  local layer(input_size, dropout) =
    { type: 'cdp_bilstm', input_size: input_size, hidden_size: options.size, input_dropout: dropout };
  options.seeds {
    dataset_reader: { type: 'cdp_conllu' },
    train_data_path: options.dependencies.train,
    validation_data_path: options.dependencies.validation,
    datasets_for_vocab_creation: ['train'],
    // With every namespace padded, a relation that training did not see is merely wrong.
    vocabulary: options.vocabulary('tokens') { non_padded_namespaces: [] },
    model: {
      type: 'cdp_biaffine',
      text_field_embedder: { token_embedders: { tokens: options.embedding } },
      pos_tag_embedding: { embedding_dim: options.size / 4, vocab_namespace: 'pos' },
      encoder: {
        type: 'compose',
        encoders: [
          layer(options.word_size + options.size / 4, 0),
          layer(2 * options.size, 0.2),
          layer(2 * options.size, 0.2),
        ],
      },
      arc_representation_dim: options.size,
      tag_representation_dim: options.size / 4,
      input_dropout: 0.2,
      dropout: 0.2,
    },
    data_loader: { batch_sampler: { type: 'bucket', batch_size: 32, sorting_keys: ['words'] } },
    trainer: {
      num_epochs: options.biaffine_epochs,
      cuda_device: options.cuda_device,
      validation_metric: '+LAS',
      grad_norm: 5,
      optimizer: { type: 'adam', lr: options.biaffine_rate, betas: [0.9, 0.9] },
      learning_rate_scheduler: { type: 'linear_with_warmup', warmup_steps: 20 },
      checkpointer: { keep_most_recent_by_count: 1 },
      run_confidence_checks: false,
    },
    evaluation: { type: 'cdp_attachment' },
  }
