#!/usr/bin/env bash
# Installs the last commit outside the checkout, as the README says, with each Python named:
# from a wheel and from a git URL, first the light runtime and then the train extra.
set -euo pipefail
repository=$(cd "$(dirname "$0")/.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
export PIP_DISABLE_PIP_VERSION_CHECK=1 NLTK_DATA=$scratch/nltk_data
mkdir -p nltk_data/tokenizers/punkt
parses() { cdp parse --text "天下雨了，比赛取消。" --format html "$@" | grep -c 'aria-expanded="true"' >/dev/null; }

for python in "$@"; do
    for route in wheel git; do
        rm -rf env cache
        "$python" -m venv env
        source env/bin/activate
        source=git+file://$repository
        if [ $route = wheel ]; then
            [ -d dist ] || pip wheel --quiet --no-deps --wheel-dir dist "$source"
            source=$(echo dist/*.whl)
        fi
        pip install --quiet "$source"
        CDP_CACHE=$scratch/cache parses
        python -c "import importlib.util as u; assert not u.find_spec('torch')"
        size=$(du -sm env | cut -f1)

        pip install --quiet uv
        uv pip install --quiet "cdp_allennlp[train]" \
            --override "$(python -c 'from cdp_allennlp.runtime.extras import OVERRIDES; print(OVERRIDES)')"
        parses --backend torch
        allennlp train --help --include-package cdp_allennlp >/dev/null
        echo "$(python --version), $route: parses without torch ($size MB), and with the train extra"
        deactivate
    done
done
