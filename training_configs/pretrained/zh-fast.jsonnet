// The bundled model `zh-fast`: the first stage, trained on with LoRA in its four layers of BERT.
local heads = { type: 'pretrained', weights_file_path: std.extVar('RUNS') + '/zh-fast-heads/best.th' };

(import 'zh-fast-heads.jsonnet')({
  model+: {
    encoder+: { tuning: 'lora', lora_rank: 32, transformer_dropout: false },
    initializer: { regexes: [['^(?!encoder.transformer)', heads]] },
  },
  batch_size: 1,
  epochs: 2,
  rate: 5e-4,
  lora_rate: 6e-4,
})
