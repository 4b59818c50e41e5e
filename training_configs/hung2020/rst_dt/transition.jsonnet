function(changes={}) (import '../transition.jsonnet')((import 'options.libsonnet') + changes)
