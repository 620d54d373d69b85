"""scikit-learn, and numpy where it has no such estimator. Each task returns (run, output)."""

from inspect import signature

import numpy as np
from sklearn import cluster, ensemble, linear_model, naive_bayes, neighbors, neural_network, svm, tree
from sklearn.model_selection import GridSearchCV

from ..estimator_tasks import estimator_tasks, snake_case
from .decomposition import ica, pca  # noqa: F401
from .text import fitText, predictOneText  # noqa: F401
from .whole_job import wholeJob  # noqa: F401

CLASSES = {name: getattr(module, name) for module in (ensemble, linear_model, naive_bayes, neighbors, neural_network, svm, tree) for name in module.__all__}


def create_model(job):
    options = snake_case(getattr(job, "options", {}) | getattr(job, "sklearnOptions", {}))
    if "random_state" in signature(CLASSES[job.estimator]).parameters:
        options["random_state"] = 0
    if job.estimator.startswith(("RandomForest", "KNeighbors")):
        options["n_jobs"] = job.threads
    if hasattr(job, "solver"):
        options["solver"] = job.solver
    return CLASSES[job.estimator](**options)


fit, solve, fitAndPredict, predictBatch, predictOneRow = estimator_tasks(create_model)


def gridSearch(job):
    search = GridSearchCV(create_model(job), snake_case(job.paramGrid), n_jobs=job.threads)
    return lambda: search.fit(job.X, job.y), lambda fitted: {"predicted": fitted.predict(job.XTest)}


def matmul(job):
    return lambda: job.X @ job.B, lambda product: {"product": product}


def svd(job):
    return lambda: np.linalg.svd(job.X, full_matrices=False), lambda factors: dict(zip(("u", "s", "vt"), factors))


def ols(job):
    job.estimator = "LinearRegression"
    return fit(job)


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


def kmeans(job):
    model = cluster.KMeans(job.nClusters, init=job.X[: job.nClusters], max_iter=job.maxIter, tol=0)
    return lambda: model.fit(job.X), lambda fitted: {"centers": fitted.cluster_centers_}


def miniBatchKMeans(job):
    model = cluster.MiniBatchKMeans(job.nClusters, random_state=0)
    return lambda: model.fit(job.X), lambda fitted: {"centers": fitted.cluster_centers_}


def dbscan(job):
    model = cluster.DBSCAN(job.eps, n_jobs=job.threads)
    return lambda: model.fit_predict(job.X), lambda labels: {"labels": labels}
