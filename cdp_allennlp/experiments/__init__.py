"""Rerunning the experiments of Hung et al. (2020)."""
