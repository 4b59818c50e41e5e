// Sections 2.3 and 2.4: relation and nuclearity from `left [SEP] right`, with UDA.
function(changes={}) (import 'common.libsonnet')({
  model: {
    type: 'cdp_relation',
    encoder: $.encoder,
    span_encoder: $.relation_spans,
    labeller: $.head,
    binarisation: $.binarisation,
  },
  paraphrases: self.unlabelled,  // null turns UDA off
  epochs: self.epochs_of.relation,
  choose_by: '+gold_trees_full',
}, changes)
