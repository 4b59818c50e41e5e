// The first stage of `zh-fast`. GCDT names a checkout of that corpus, and TEXTS unlabelled Chinese.
local stages = import 'stages.libsonnet';

stages.passages(stages.zh_fast)
