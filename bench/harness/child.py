"""The Python counterpart of child.js: the same job, the same rule, the same printed figures."""

import json
import sys
from importlib import import_module
from pathlib import Path
from time import perf_counter
from types import SimpleNamespace

import numpy as np

STATUS = Path("/proc/self/status")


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


def memory_bytes(field):
    return 1024 * int(STATUS.read_text().split(f"{field}:")[1].split()[0]) if STATUS.exists() else None


def time_calls(job):
    prepare = getattr(import_module(f"adapters.{job['adapter']}.index"), job["task"], None)
    if prepare is None:
        return {"times": []}
    run, output = prepare(read_inputs(job))

    baseline = memory_bytes("VmRSS")
    times, peak = [], None
    while not times or (len(times) < job["rule"]["maxCalls"] and sum(times) < job["rule"]["budgetMs"]):
        start = perf_counter()
        result = run()
        times.append(1000 * (perf_counter() - start))
        peak = peak or memory_bytes("VmHWM")
    write_outputs(job, output(result))
    return {"times": times, "peakBytes": peak and peak - baseline}


print(json.dumps(time_calls(json.loads(sys.argv[1]))))
