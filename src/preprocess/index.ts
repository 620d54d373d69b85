export { MinMaxScaler, type MinMaxScalerOptions } from './min-max-scaler.js';
export { PolynomialFeatures, type PolynomialFeaturesOptions } from './polynomial-features.js';
export { StandardScaler, type StandardScalerOptions } from './standard-scaler.js';
