// An application's entry, where bundlers look for it.
import { LinearRegression, loadModel, runtimeInfo } from 'thetaml';
import { matmul } from 'thetaml/linalg';
import { probe } from '../probe.js';

probe({ LinearRegression, loadModel, runtimeInfo, matmul }).then((report) => {
  document.querySelector('output').textContent = report;
});
