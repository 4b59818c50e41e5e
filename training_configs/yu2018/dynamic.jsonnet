// Section 2.3: with the dynamic oracle.
function(changes={}) (import 'parser.libsonnet')({}, changes)
