// The complete parser: BERT reads the text once, and every part pools from that.
local training = import 'training.libsonnet';

function(size=256, dropout=0.3) {
  type: 'cdp_parser',
  encoder: training.bert_base_chinese {
    layers: [6, 8, 10, 12],
    tuning: 'frozen',
    dropout: dropout,
    contextualiser: { type: 'cdp_bilstm', hidden_size: size },
  },
  segmenter: { hidden_size: size, dropout: dropout },
  span_encoder: {
    type: 'cdp_pooled',
    size: size,
    contextualiser: { type: 'cdp_bilstm', hidden_size: size },
    dropout: dropout,
  },
  builder: { type: 'cdp_shift_reduce', hidden_size: 2 * size, dropout: dropout, oracle: 'cost' },
  labeller: { hidden_size: 2 * size, dropout: dropout, label_smoothing: 0.05 },
  binarisation: 'right',
  beam: 1,
}
