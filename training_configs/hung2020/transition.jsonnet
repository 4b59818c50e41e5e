// Section 2.2 and Algorithm 1: BERT on the text of s1, s2 and q, max pooling and a dense layer.
function(changes={}) (import 'common.libsonnet')({
  model: {
    type: 'cdp_structure',
    encoder: $.encoder,
    span_encoder: $.action_spans,
    builder: $.head { type: 'cdp_shift_reduce', oracle: 'subtree' },
    binarisation: $.binarisation,
  },
  oracle_mode: 'twice_through',
  // Normal and Dynamic go through an epoch once, so they get twice as many: equal updates.
  epochs: self.epochs_of.transition * (if self.oracle_mode == 'twice_through' then 1 else 2),
  choose_by: '+gold_edus_span',
}, changes)
