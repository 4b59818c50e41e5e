function(changes={}) (import '../relation.jsonnet')((import 'options.libsonnet') + changes)
