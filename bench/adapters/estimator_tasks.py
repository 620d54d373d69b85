"""The Python counterpart of estimator-tasks.js. Each task returns (run, output)."""

import pickle
import re

import numpy as np


def snake_case(options):
    return {re.sub("(?<=[a-z])[A-Z]", lambda upper: f"_{upper[0].lower()}", name): value for name, value in options.items()}


def as_output(predicted):
    return {"predicted": predicted}


def estimator_tasks(create_model):
    """fit, solve, fitAndPredict, predictBatch and predictOneRow, for a function from a job to an unfitted model."""

    def train(job):
        return create_model(job).fit(job.X, job.y)

    def fit(job):
        def output(model):
            size = {"modelBytes": len(pickle.dumps(model))} if job.memory else {}
            return as_output(model.predict(job.XTest)) | size

        return lambda: train(job), output

    def solve(job):
        return lambda: train(job), lambda model: {"coef": model.coef_, "intercept": model.intercept_}

    def fit_and_predict(job):
        return lambda: train(job).predict(job.XTest), as_output

    def predict_batch(job):
        model = train(job)
        return lambda: model.predict(job.XTest), as_output

    def predict_one_row(job):
        model = train(job)
        queries = list(job.XTest[:, np.newaxis])
        return lambda: [model.predict(query)[0] for query in queries], as_output

    return fit, solve, fit_and_predict, predict_batch, predict_one_row
