// The bundled model `zh`. It trains the heads of RUNS/zh-english on whole Chinese documents.
// The variable GCDT names a checkout of that corpus.
local stages = import 'stages.libsonnet';

stages.documents(stages.zh, std.extVar('RUNS') + '/zh-english')
