// Everything of an experiment but its model. Extend `defaults`, and pass it to `experiment`.
{
  bert_base_chinese: {
    model_name: 'google-bert/bert-base-chinese',
    revision: '8f23c25b06e129b6c986331a13d8d025a92cf0ea',
  },
  roberta_base: {
    model_name: 'FacebookAI/roberta-base',
    revision: 'e2da8e2f811d1448a5b465c236feacd80ffbac7b',
  },
  xlm_roberta_base: {
    model_name: 'FacebookAI/xlm-roberta-base',
    revision: 'e73636d4f797dec63c3081bb6ed5c7b0bb3f2089',
  },

  // The invented sample. It has no dev set, so a seeded tenth of `train` is held out.
  sample: $.held_out('fixtures/cdtb14/train'),
  held_out(path):: { train: path + '#train', validation: path + '#validation' },
  gcdt(checkout):: { train: checkout + '/data/rs3/train', validation: checkout + '/data/rs3/dev' },
  gum(checkout):: $.held_out(checkout + '/rst/rstweb'),
  // The folder that holds TRAINING and TEST. A tenth of its 347 training documents is 35.
  rst_dt(folder):: $.held_out(folder + '/TRAINING'),
  english_sample: $.rst_dt('fixtures/rstdt'),

  defaults: {
    data: $.sample,
    reader: { type: 'cdp_treebank', labels: 'fine' },
    // 'normal', 'dynamic' or 'twice_through'; null for a model with no shift-reduce builder.
    oracle_mode: 'twice_through',
    // A file from `cdp paraphrase` turns UDA on, with `uda_ratio` pairs for each labelled one.
    paraphrases: null,
    uda_ratio: 1,
    uda: { weight: 1, temperature: 1, confidence: 0 },
    // Settings of the reader `cdp_taught`, which then wraps `reader` for the training data.
    taught: null,
    // Settings of the `cdp_varying` data loader: `passage_characters` and `unbroken`.
    varying: null,
    // Settings of the `cdp_bridge` callback, for data in another language: `encoder` and `treebank`.
    bridge: null,
    epochs: 20,
    batch_size: 4,
    accumulation: 1,
    rate: 1e-3,
    encoder_rate: 3e-5,
    lora_rate: 3e-4,
    warmup: 20,
    // Validate and keep a moving average of the weights, which is steadier than the weights.
    average: true,
    validate: true,
    choose_by: '+full',
    paper_columns: false,
    cuda_device: null,  // a GPU if there is one
    devices: null,  // one for each process of distributed training; -1 is the CPU
    seed: 1,
  },

  experiment(options):: {
    local with_uda = options.paraphrases != null,
    random_seed: options.seed,
    numpy_seed: options.seed,
    pytorch_seed: options.seed,
    dataset_reader:
      if options.taught == null then options.reader
      else { type: 'cdp_taught', treebank: options.reader } + options.taught,
    [if options.taught != null then 'validation_dataset_reader']: options.reader,
    train_data_path: options.data.train,
    validation_data_path: if options.validate then options.data.validation,
    datasets_for_vocab_creation: ['train'],
    model: options.model { [if with_uda then 'uda']: options.uda },
    data_loader: {
      type: 'cdp_repeating',
      passes: if options.oracle_mode == 'twice_through' then 2 else 1,
      group_size: options.accumulation,
      batch_size: options.batch_size,
      shuffle: true,
    } + if with_uda then (
      assert options.varying == null : 'choose either `paraphrases` or `varying`';
      { type: 'cdp_uda', paraphrases: options.paraphrases, ratio: options.uda_ratio }
    ) else if options.varying != null then { type: 'cdp_varying' } + options.varying else {},
    [if options.devices != null then 'distributed']: { cuda_devices: options.devices },
    validation_data_loader: { type: 'cdp_whole', batch_size: 8, shuffle: false },
    trainer: {
      num_epochs: options.epochs,
      cuda_device: options.cuda_device,
      num_gradient_accumulation_steps: options.accumulation,
      validation_metric: options.choose_by,
      grad_norm: 5,
      optimizer: {
        type: 'adamw',
        lr: options.rate,
        weight_decay: 0.01,
        // Always present, so that `--overrides` can change the encoder's tuning safely.
        parameter_groups: [
          [['transformer(?!.*lora_)'], { lr: options.encoder_rate }],
          [['lora_'], { lr: options.lora_rate }],
        ],
      },
      learning_rate_scheduler: { type: 'linear_with_warmup', warmup_steps: options.warmup },
      [if options.average then 'moving_average']: { type: 'cdp_exponential', decay: 0.995 },
      local oracle = { type: 'cdp_oracle', mode: options.oracle_mode, alpha: 0.7 },
      local bridge = { type: 'cdp_bridge', reader: options.reader } + options.bridge,
      callbacks: (if options.oracle_mode == null then [] else [oracle])
                 + (if options.bridge == null then [] else [bridge]),
      checkpointer: { keep_most_recent_by_count: 1 },
      run_confidence_checks: false,
    },
    // The encoder's tokenizer and shape, so that the archive loads without the hub.
    include_in_archive: ['encoder'],
    evaluation: { type: 'cdp_parseval', paper_columns: options.paper_columns },
  },
}
