"""Prints the versions of an adapter's libraries, and the BLAS kernels and threads in use."""

import platform
import sys
from importlib.metadata import version

import numpy
import sklearn
from threadpoolctl import threadpool_info

blas = {
    f"{pool['internal_api']} {pool['version']} ({pool.get('architecture', 'default')}, threads: {pool['num_threads']})"
    for pool in threadpool_info()
    if pool["user_api"] == "blas"
}
DISTRIBUTIONS = {"sklearn": [], "sklearnex": ["scikit-learn-intelex"], "lightgbm": ["lightgbm"]}
own = [f"{name} {version(name)}" for name in DISTRIBUTIONS[sys.argv[1]]]
libraries = [*own, f"scikit-learn {sklearn.__version__}", f"numpy {numpy.__version__}", *sorted(blas)]
print(f"{', '.join(libraries)}; Python {platform.python_version()}")
