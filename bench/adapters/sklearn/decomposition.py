"""Principal and independent components. Each task returns (run, output)."""

from sklearn.decomposition import PCA, FastICA


def decompose(model, job):
    return lambda: model.fit(job.X), lambda fitted: {"components": fitted.components_}


def pca(job):
    return decompose(PCA(job.nComponents, random_state=0), job)


def ica(job):
    return decompose(FastICA(random_state=0), job)
