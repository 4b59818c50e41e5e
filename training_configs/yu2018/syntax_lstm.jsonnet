// Section 2.4.2: with the outputs of the dependency parser's BiLSTM.
function(changes={}) (import 'parser.libsonnet')({ syntax: { type: 'cdp_implicit', layer: 'lstm' } }, changes)
