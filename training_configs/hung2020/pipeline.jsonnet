// Figure 1: joins three trained models into one archive. It trains nothing.
function(changes={}) (import 'common.libsonnet')({
  model: $.metrics {
    type: 'cdp_pipeline',
    segmenter: 'runs/segmenter/model.tar.gz',
    structure: 'runs/transition/model.tar.gz',
    relation: 'runs/relation/model.tar.gz',
    beam: 1,
  },
}, changes) {
  trainer: { type: 'no_op' },
  include_in_archive: ['stages'],
}
