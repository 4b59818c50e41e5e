// The configs that `cdp reproduce-yu` trains, by name.
function(data, dependencies, conllu, biaffine, alphas, changes)
  local options = { data: data, dependencies: dependencies, conllu: conllu, biaffine: biaffine } + changes;
  local own_alpha = ((import 'options.libsonnet') + options).alpha;
  {
    biaffine: (import 'biaffine.jsonnet')(options),
    baseline: (import 'baseline.jsonnet')(options),
    dynamic: (import 'dynamic.jsonnet')(options),
    syntax_lstm: (import 'syntax_lstm.jsonnet')(options),
    syntax_mlp: (import 'syntax_mlp.jsonnet')(options),
    tree_lstm: (import 'tree_lstm.jsonnet')(options),
  } + {
    ['alpha-%g' % alpha]: (import 'dynamic.jsonnet')(options { alpha: alpha })
    for alpha in std.set(alphas)
    if alpha != 0 && alpha != own_alpha
  }
