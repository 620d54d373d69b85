"""LightGBM, given the settings of histogram boosting in its own terms."""

from lightgbm import LGBMClassifier, LGBMRegressor

from ..estimator_tasks import estimator_tasks

CLASSES = {"HistGradientBoostingClassifier": LGBMClassifier, "HistGradientBoostingRegressor": LGBMRegressor}


def create_model(job):
    return CLASSES[job.estimator](
        n_estimators=job.options["maxIter"],
        num_leaves=job.options["maxLeafNodes"],
        learning_rate=job.options["learningRate"],
        max_bin=job.options["maxBins"],
        min_child_samples=job.options["minSamplesLeaf"],
        n_jobs=job.threads,
        verbose=-1,
    )


fit, _, fitAndPredict, predictBatch, predictOneRow = estimator_tasks(create_model)
