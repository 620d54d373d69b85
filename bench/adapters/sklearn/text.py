"""A vectorizer and multinomial naive Bayes, from strings to labels."""

import json

import numpy as np
from sklearn.feature_extraction import text
from sklearn.naive_bayes import MultinomialNB
from sklearn.pipeline import make_pipeline

from ..estimator_tasks import as_output


def spam_filter(job):
    documents = json.loads(job.documents.astype(np.uint8).tobytes())
    return documents[: len(job.yTest)], lambda: make_pipeline(getattr(text, job.vectorizer)(), MultinomialNB()).fit(documents, job.y)


def fitText(job):
    queries, train = spam_filter(job)
    return train, lambda model: as_output(model.predict(queries))


def predictOneText(job):
    queries, train = spam_filter(job)
    model = train()
    return lambda: [model.predict([query])[0] for query in queries], as_output
