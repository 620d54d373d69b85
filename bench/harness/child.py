"""The Python counterpart of child.js: the same job, the same rule, the same printed times."""

import json
import runpy
import sys
from pathlib import Path
from time import perf_counter
from types import SimpleNamespace

import numpy as np


def read_inputs(job):
    arrays = {file.stem: np.fromfile(file) for file in Path(job["inputFolder"]).iterdir()}
    for name in arrays.keys() & {"X", "B", "XTest"}:
        arrays[name] = arrays[name].reshape(-1, job["settings"]["cols"])
    return SimpleNamespace(**job["settings"], **arrays)


def write_outputs(job, arrays):
    folder = Path(job["outputFolder"])
    folder.mkdir()
    for name, values in arrays.items():
        np.asarray(values, dtype=np.float64).tofile(folder / f"{name}.f64")


def time_calls(job):
    adapter = Path(__file__).parents[1] / "adapters" / job["adapter"] / "index.py"
    prepare = runpy.run_path(str(adapter)).get(job["task"])
    if prepare is None:
        return []
    run, output = prepare(read_inputs(job))

    times = []
    while len(times) < job["rule"]["maxCalls"] and sum(times) < job["rule"]["budgetMs"]:
        start = perf_counter()
        result = run()
        times.append(1000 * (perf_counter() - start))
    write_outputs(job, output(result))
    return times


print(json.dumps(time_calls(json.loads(sys.argv[1]))))
