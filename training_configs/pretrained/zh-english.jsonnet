// The second stage of `zh`. The variables GCDT and GUM name checkouts of those corpora.
local stages = import 'stages.libsonnet';

stages.english(stages.zh, std.extVar('RUNS') + '/zh-encoder')
