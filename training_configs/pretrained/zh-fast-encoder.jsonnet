// The first stage of `zh-fast`. The variable GCDT names a checkout of that corpus.
local stages = import 'stages.libsonnet';

stages.passages(stages.zh_fast)
