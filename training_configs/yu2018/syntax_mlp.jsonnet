// Section 2.4.2, the paper's final model: with the outputs of the dependency parser's MLPs.
function(changes={}) (import 'parser.libsonnet')({ syntax: { type: 'cdp_implicit', layer: 'mlp' } }, changes)
