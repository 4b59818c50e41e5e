// The bundled model `zh`. It keeps the encoder of RUNS/zh-encoder, and trains that run's heads on
// whole documents. The variable GCDT names a checkout of that corpus.
local stages = import 'stages.libsonnet';

stages.documents(stages.zh, std.extVar('RUNS') + '/zh-encoder')
