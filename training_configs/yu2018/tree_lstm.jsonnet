// Section 3.2.2: with a Tree-LSTM over the dependency parser's trees.
function(changes={}) (import 'parser.libsonnet')({ syntax: { type: 'cdp_tree_lstm', hidden_size: $.size / 2 } }, changes)
