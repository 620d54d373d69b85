"""Intel's scikit-learn-intelex, for its forests."""

from sklearnex import ensemble

from ..estimator_tasks import estimator_tasks, snake_case


def create_model(job):
    return getattr(ensemble, job.estimator)(**snake_case(job.options), n_jobs=job.threads, random_state=0)


fit, _, fitAndPredict, predictBatch, predictOneRow = estimator_tasks(create_model)
