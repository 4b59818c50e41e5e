// Sections 2.1 and 2.2: trained on the gold actions alone.
function(changes={}) (import 'parser.libsonnet')({ oracle_mode: 'normal' }, changes)
