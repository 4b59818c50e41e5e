// The bundled model `zh-fast`, from RUNS/zh-fast-encoder.
local stages = import 'stages.libsonnet';

stages.documents(stages.zh_fast, std.extVar('RUNS') + '/zh-fast-encoder')
