// The BERT-CKY baseline: a complete parser with its own segmenter, and a chart for its trees.
function(changes={}) (import 'common.libsonnet')({
  model: $.metrics {
    type: 'cdp_parser',
    encoder: $.segmenter_encoder,
    segmenter: $.head,
    span_encoder: $.chart_spans,
    builder: $.head { type: 'cdp_cky', hidden_size: 256 },
    labeller: $.head { hidden_size: 256 },
    binarisation: $.binarisation,
  },
  epochs: self.epochs_of.cky,
}, changes)
