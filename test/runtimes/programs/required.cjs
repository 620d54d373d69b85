const { probe } = require('./probe.js');

probe({ ...require('thetaml'), ...require('thetaml/linalg') }).then(console.log);
