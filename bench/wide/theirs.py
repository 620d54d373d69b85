"""The counterpart of ours.js for scikit-learn and numpy, at the better of one thread and all. Takes a list of jobs."""

import json
import os
import pickle
import re
import sys
import warnings
from inspect import signature
from pathlib import Path
from time import perf_counter

import numpy as np
from adapters.estimator_tasks import snake_case
from scipy.sparse import csr_matrix
from sklearn.utils.discovery import all_estimators, all_functions
from threadpoolctl import ThreadpoolController

warnings.simplefilter("ignore")
CLASSES = dict(all_estimators())
FUNCTIONS = dict(all_functions()) | {
    "matmul": np.matmul,
    "add": np.add,
    "subtract": np.subtract,
    "hadamard": np.multiply,
    "transpose": lambda X: X.T.copy(),
    "inverse": np.linalg.inv,
    "determinant": np.linalg.det,
    "svd": lambda X: np.linalg.svd(X, full_matrices=False),
    **{name: getattr(np.linalg, name) for name in ("solve", "pinv", "cholesky", "qr", "eigh", "lstsq")},
}
LIKE_OURS = {
    "OneHotEncoder": {"sparse_output": False, "handle_unknown": "ignore"},
    "OrdinalEncoder": {"handle_unknown": "use_encoded_value", "unknown_value": np.nan},
    "CategoricalNB": {"min_categories": 5},
}
POOLS = ThreadpoolController()


def create(subject, threads):
    options = snake_case(subject.get("options", {}))
    if "estimator" in options:
        options["estimator"] = CLASSES[options["estimator"]]()
    if "estimators" in options:
        options["estimators"] = [(name, CLASSES[name]()) for name in options["estimators"]]
    if "random_state" in signature(CLASSES[subject["name"]]).parameters:
        options["random_state"] = 0
    if subject["name"].startswith(("RandomForest", "ExtraTrees")):
        options["n_jobs"] = threads
    return CLASSES[subject["name"]](**options, **LIKE_OURS.get(subject["name"], {}))


def measure(subject, table, rule, folder):
    rows, cols, test_rows = table["rows"], table["cols"], table["testRows"]
    arrays = {file.stem: np.fromfile(file) for file in Path(folder).iterdir()}
    if subject.get("target") == "classes":
        arrays |= {name: arrays[name].astype(int) for name in ("y", "guess")}
    times = {}

    def time(operation, call):
        started, calls = perf_counter(), 0
        budget_ms = rule["budgetMs" if times else "firstBudgetMs"]
        while calls < rule["minCalls"] or 1000 * (perf_counter() - started) < budget_ms:
            start = perf_counter()
            result = call()
            ms = 1000 * (perf_counter() - start)
            times[operation] = min(times.get(operation, np.inf), ms)
            calls += 1
            if ms > rule["slowMs"]:
                break
        return result

    def rows_of(start, end):
        data = arrays["X"].reshape(-1, cols)[start:end]
        if subject.get("input") == "text":
            return [" ".join(f"w{word:.0f}" for word in row) for row in data]
        if "sparseCols" not in table:
            return data
        indices = arrays["indices"][start * cols : end * cols].astype(np.int32)
        indptr = np.arange(0, data.size + 1, cols, dtype=np.int32)
        return csr_matrix((data.ravel(), indices, indptr), shape=(end - start, table["sparseCols"]))

    def time_function(threads):
        name = re.sub("[A-Z]", lambda upper: f"_{upper[0].lower()}", subject["name"])
        args = [rows_of(0, rows) if arg == "X" else arrays[arg] for arg in subject["args"]]
        time("call", lambda: FUNCTIONS[name](*args))

    def time_estimator(threads):
        X, y = rows_of(0, rows), arrays["y"][:rows] if "target" in subject else None
        model = time("fit", lambda: create(subject, threads).fit(X, y))
        if isinstance(X, np.ndarray):
            nested = X.tolist()
            time("convert", lambda: np.asarray(nested))
        saved = time("save", lambda: pickle.dumps(model))
        time("load", lambda: pickle.loads(saved))
        if not subject["answer"]:
            return None
        answer, X_test = getattr(model, subject["answer"]), rows_of(rows, rows + test_rows)
        predicted = time("batch", lambda: answer(X_test))
        query = rows_of(rows, rows + 1)
        time("row", lambda: answer(query))
        if "target" in subject and subject["answer"] == "predict":
            return FUNCTIONS["accuracy_score" if subject["target"] == "classes" else "r2_score"](arrays["y"][rows:], predicted)

    for threads in sorted({1, os.cpu_count()}):
        with POOLS.limit(limits=threads):
            score = (time_function if "args" in subject else time_estimator)(threads)
    if "convert" in times:
        times["nested"] = times["fit"] + times.pop("convert")
    return {"times": times, "score": score}


def attempt(job):
    try:
        return measure(**job)
    except Exception as error:
        return {"problem": repr(error)[:160]}


print(json.dumps([attempt(job) for job in json.loads(sys.argv[1])]))
