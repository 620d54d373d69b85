"""From the text of a file to cross-validated predictions, with pandas."""

from io import BytesIO

import numpy as np
from sklearn.compose import make_column_selector, make_column_transformer
from sklearn.ensemble import HistGradientBoostingClassifier
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import StratifiedKFold, cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler


def wholeJob(job):
    import pandas as pd  # No other task needs it.

    file = job.csv.astype(np.uint8).tobytes()
    text = file + file.split(b"\n", 1)[1] * (job.copies - 1)
    vectorizer = make_column_transformer(
        (make_pipeline(SimpleImputer(), StandardScaler()), make_column_selector(dtype_include="number")),
        remainder=OneHotEncoder(handle_unknown="ignore", min_frequency=10, sparse_output=False),
    )
    models = [LogisticRegression(max_iter=1000), HistGradientBoostingClassifier(random_state=0)]
    folds = StratifiedKFold(5, shuffle=True, random_state=0)

    def run():
        X = pd.read_csv(BytesIO(text))
        y = X.pop(job.target) == job.positive
        return [cross_val_predict(make_pipeline(vectorizer, model), X, y, cv=folds) for model in models]

    return run, lambda answers: {"predicted": np.concatenate(answers)}
