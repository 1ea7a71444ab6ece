"""Boundary clustering: K-means, then EM, sorts edge pixels into layers (section II B)."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from assistreader.localize.boundary.pairs import Boundary, observations

Floats = NDArray[np.float32]

_SAMPLE = 2000  # edge pixels, evenly spread, are enough to fit the mixture
_LEAST_VARIANCE = 25.0  # drawn images have clusters of one exact colour
_CONVERGED = 0.01
_MOST_ROUNDS = 30


@dataclass(frozen=True)
class Layer:
    boundary: Boundary
    colours: Floats  # the mean pair: darker, then lighter


@dataclass(frozen=True)
class Mixture:
    """Gaussians with a variance for each dimension, one a row."""

    weights: Floats
    means: Floats
    variances: Floats

    def log_densities(self, points: Floats) -> Floats:
        """One row for each Gaussian, one column for each point."""
        sharpness = 1 / self.variances
        constant = (self.means**2 * sharpness + np.log(2 * np.pi * self.variances)).sum(axis=1, keepdims=True)
        return (self.means * sharpness) @ points.T - 0.5 * (sharpness @ (points**2).T + constant)


def boundary_layers(boundary: Boundary, rows: int, count: int) -> list[Layer]:
    """At most `count` layers. Each edge pixel joins the Gaussian under which it is likeliest (equation 3)."""
    if len(boundary) < 4 * count:
        return []
    points = observations(boundary, rows)
    mixture = fit_mixture(points[:: len(points) // _SAMPLE + 1], count)
    owners = mixture.log_densities(points).argmax(axis=0)
    members = [np.flatnonzero(owners == index) for index in range(len(mixture.means))]
    return [
        Layer(boundary.part(own), mean[:6].reshape(2, 3))
        for own, mean in zip(members, mixture.means, strict=True)
        if len(own)
    ]


def fit_mixture(points: Floats, count: int) -> Mixture:
    """Equation 2, with the responsibilities normalised."""
    shares, before = k_means(points, count), -np.inf
    for _ in range(_MOST_ROUNDS):
        mixture = _likeliest(points, shares)
        joint = mixture.log_densities(points) + np.log(mixture.weights)[:, None]
        top = joint.max(axis=0)
        shares = np.exp((joint - top).clip(-30))
        totals = shares.sum(axis=0)
        shares /= totals
        likelihood = float((top + np.log(totals)).mean())
        if likelihood - before < _CONVERGED:
            break
        before = likelihood
    return mixture


def k_means(points: Floats, count: int, rounds: int = 8) -> Floats:
    """Which points (columns) each cluster (rows) holds, as ones and zeros.

    It starts by splitting the widest cluster along its widest dimension, so chance plays no part.
    """
    shares = np.ones((1, len(points)), np.float32)
    for _ in range(count - 1):
        clusters = _likeliest(points, shares)
        spreads = clusters.variances * clusters.weights[:, None]
        widest = spreads.sum(axis=1).argmax()
        axis = spreads[widest].argmax()
        upper = shares[widest] * (points[:, axis] > clusters.means[widest, axis])
        shares[widest] -= upper
        shares = np.vstack([shares, upper])
    for _ in range(rounds):
        means = _likeliest(points, shares).means
        nearest = (means @ points.T - 0.5 * (means**2).sum(axis=1, keepdims=True)).argmax(axis=0)
        shares = (nearest == np.arange(count)[:, None]).astype(np.float32)
    return shares


def _likeliest(points: Floats, shares: Floats) -> Mixture:
    sizes = shares.sum(axis=1, keepdims=True) + np.float32(1e-6)
    means = shares @ points / sizes
    variances = (shares @ points**2 / sizes - means**2).clip(0) + np.float32(_LEAST_VARIANCE)
    return Mixture(sizes[:, 0] / len(points), means, variances)
