"""Paraphrases of unlabelled pairs, for unsupervised data augmentation."""
