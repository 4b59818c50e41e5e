function(changes={}) (import '../segmenter.jsonnet')((import 'options.libsonnet') + changes)
