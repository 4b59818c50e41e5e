// Section 2.1: BERT, a dense layer and a Begin/Inside CRF.
function(changes={}) (import 'common.libsonnet')({
  model: { type: 'cdp_segmenter', encoder: $.segmenter_encoder, segmenter: $.head },
  epochs: self.epochs_of.segmenter,
  choose_by: '+segmentation',
}, changes)
