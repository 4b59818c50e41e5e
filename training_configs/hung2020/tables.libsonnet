// The models that `cdp reproduce` trains for one seed, by name.
local settings = import 'settings.libsonnet';

function(setting, seed, data, unlabelled, cache, changes={})
  local shared = settings[setting] + {
    seed: seed,
    data: data,
    reader+: { paragraphs: true },
    unlabelled: unlabelled,
    encoder+: { cache_directory: cache },
  } + changes;
  local transition = import 'transition.jsonnet';
  local relation = import 'relation.jsonnet';
  {
    segmenter: (import 'segmenter.jsonnet')(shared),
    normal: transition(shared { oracle_mode: 'normal' }),
    dynamic: transition(shared { oracle_mode: 'dynamic' }),
    twice_through: transition(shared),
    relation: relation(shared),
    relation_no_uda: relation(shared { paraphrases: null }),
    cky: (import 'cky.jsonnet')(shared),
  }
