"""scikit-learn, and numpy where it has no such estimator. Each task returns (run, output)."""

import numpy as np
from sklearn.linear_model import LinearRegression


def fitting(job, create_model):
    return lambda: create_model().fit(job.X, job.y), lambda model: {"predicted": model.predict(job.XTest)}


def matmul(job):
    return lambda: job.X @ job.B, lambda product: {"product": product}


def svd(job):
    return lambda: np.linalg.svd(job.X, full_matrices=False), lambda factors: dict(zip(("u", "s", "vt"), factors))


def ols(job):
    return fitting(job, LinearRegression)


def gd(job):
    step = job.learningRate / job.rows

    def descend():
        coef, intercept = np.zeros(job.cols), 0.0
        for _ in range(job.epochs):
            residuals = job.X @ coef
            residuals += intercept
            residuals -= job.y
            coef -= step * (residuals @ job.X)
            intercept -= step * residuals.sum()
        return coef, intercept

    return descend, lambda theta: {"predicted": job.XTest @ theta[0] + theta[1]}


def predictOneRow(job):
    model = LinearRegression().fit(job.X, job.y)
    queries = list(job.XTest[:, np.newaxis])
    return lambda: [model.predict(query)[0] for query in queries], lambda predicted: {"predicted": predicted}
