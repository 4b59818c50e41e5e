// Three prices for the same experiments.
local training = import '../lib/training.libsonnet';

local pooled(size, dropout) = {
  type: 'cdp_pooled',
  size: size,
  contextualiser: { type: 'cdp_bilstm', hidden_size: size / 2 },
  dropout: dropout,
};

{
  // The paper's architecture, with all of BERT tuned. It wants a GPU.
  paper: {
    encoder: training.bert_base_chinese { tuning: 'full', window: 512, fold_script: false },
    segmenter_encoder: self.encoder,
    action_spans: { type: 'cdp_span_text' },
    relation_spans: { type: 'cdp_pair_text' },
    chart_spans: pooled(256, 0.1),
    head: { hidden_size: null, dropout: 0.1 },
    epochs_of: { segmenter: 10, transition: 10, relation: 10, cky: 20 },
    batch_size: 2,
    average: false,
  },

  // The same architecture, with the top layers tuned for few epochs.
  light: $.paper {
    encoder+: { tuned_layers: 2, window: 256 },
    encoder_rate: 2e-4,
    epochs_of: { segmenter: 2, transition: 1, relation: 1, cky: 3 },
    validate: self.epochs > 1,  // one epoch leaves nothing to choose
    uda_ratio: 0.1,
  },

  // BERT is frozen and reads each paragraph once; spans are pooled from that.
  cheap: $.paper {
    encoder: training.bert_base_chinese { tuning: 'frozen', layers: [8, 12], dropout: 0.1, fold_script: false },
    segmenter_encoder: self.encoder { contextualiser: { type: 'cdp_bilstm', hidden_size: 96 } },
    action_spans: pooled(192, 0.3),
    relation_spans: self.action_spans,
    chart_spans: self.action_spans,
    head: { hidden_size: 256, dropout: 0.3 },
    epochs_of: { segmenter: 5, transition: 4, relation: 8, cky: 8 },
    batch_size: 8,
    uda_ratio: 0.5,
  },
}
