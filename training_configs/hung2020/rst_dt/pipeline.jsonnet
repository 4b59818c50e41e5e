function(changes={}) (import '../pipeline.jsonnet')((import 'options.libsonnet') + changes)
