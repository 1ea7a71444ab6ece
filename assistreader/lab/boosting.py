"""Fitting a `Forest` with scikit-learn."""

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.ensemble import HistGradientBoostingClassifier

from assistreader.learned.forest import Forest


def fit_forest(
    rows: NDArray[np.floating],
    labels: ArrayLike,
    weights: ArrayLike | None = None,
    trees: int = 200,
    depth: int = 5,
    rate: float = 0.08,
) -> Forest:
    booster = HistGradientBoostingClassifier(
        learning_rate=rate,
        max_iter=trees,
        max_depth=depth,
        max_features=0.3,
        l2_regularization=1.0,
        early_stopping=False,
        random_state=0,
    ).fit(rows.astype(np.float32), labels, sample_weight=weights)
    return as_forest(booster, depth)


def as_forest(booster: HistGradientBoostingClassifier, depth: int) -> Forest:
    """scikit-learn has no public view of these trees, so a test holds the two to the same answers."""
    trees = [predictor.nodes for (predictor,) in booster._predictors]
    features, thresholds, leaves = [], [], []
    for nodes in trees:
        level, forks = np.zeros(1, int), []
        for _ in range(depth):
            forks.append(nodes[level])
            children = np.stack([nodes["left"][level], nodes["right"][level]], axis=1)
            # A leaf above the last level stands for both of its own children.
            level = np.where(nodes["is_leaf"][level, None], level[:, None], children).ravel()
        features.append(np.concatenate(forks)["feature_idx"])
        thresholds.append(np.concatenate(forks)["num_threshold"])
        leaves.append(nodes["value"][level])
    leaves[0] = leaves[0] + booster._baseline_prediction.item()
    exact = np.array(thresholds)
    near = exact.astype(np.float32)
    rounded_down = np.where(near > exact, np.nextafter(near, np.float32(-np.inf)), near)
    return Forest(np.array(features, np.int16), rounded_down, np.array(leaves, np.float32))
