import js from '@eslint/js';
import { defineConfig, includeIgnoreFile } from 'eslint/config';
import globals from 'globals';
import { join } from 'node:path';
import typescript from 'typescript-eslint';

// Imports point one way: each folder of src/ may import only from the layers before its own.
const LAYERS = [
  ['runtime'],
  ['core'],
  ['linalg', 'distance'],
  ['optimize', 'metrics', 'kernel'],
  ['preprocess', 'text', 'datasets', 'csv'],
  ['linear', 'neural', 'tree', 'neighbors', 'cluster', 'svm', 'decomposition', 'table', 'cases'],
  ['ensemble', 'select', 'theory', 'bayes'],
  ['plot'],
];

const importDirection = LAYERS.flatMap((layer, depth) =>
  layer.map((folder) => {
    const forbidden = LAYERS.slice(depth)
      .flat()
      .filter((other) => other !== folder);
    const patterns = [
      {
        regex: `^(\\.\\./)+(${[...forbidden, 'index', 'families', 'load-model'].join('|')})[/.]`,
        message: `src/${folder} may import only from the layers below it.`,
      },
      {
        regex: '^node:',
        message: 'Reach Node through runtime/host.ts, so that bundlers see no node: import.',
      },
    ];
    return { files: [`src/${folder}/**`], rules: { 'no-restricted-imports': ['error', { patterns }] } };
  }),
);

export default defineConfig(
  includeIgnoreFile(join(import.meta.dirname, '.gitignore')),
  js.configs.recommended,
  {
    files: ['**/*.js', '**/*.cjs', 'test/**'],
    languageOptions: { globals: { ...globals.node, ...globals.browser } },
  },
  { files: ['**/*.ts'], extends: [typescript.configs.strict] },
  {
    // The Wasm half of the machine layer is AssemblyScript alone, and has no TypeScript types to check.
    files: ['src/**/*.ts', 'assembly/*.ts', 'assembly/!(machine)/**/*.ts', 'assembly/machine/*.portable.ts'],
    extends: [typescript.configs.strictTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      '@typescript-eslint/explicit-function-return-type': 'error',
      '@typescript-eslint/restrict-template-expressions': ['error', { allowNumber: true }],
      // A classifier's label type appears once, and reaches its methods through `this`.
      '@typescript-eslint/no-unnecessary-type-parameters': 'off',
      '@typescript-eslint/no-invalid-void-type': ['error', { allowAsThisParameter: true }],
    },
  },
  {
    files: ['assembly/**'],
    rules: {
      // Its fix removes casts that mean nothing to tsc and everything to asc.
      '@typescript-eslint/no-unnecessary-type-assertion': 'off',
      'no-restricted-imports': [
        'error',
        { patterns: [{ regex: '/src/|^[^.]', message: 'Kernels import only kernels.' }] },
      ],
    },
  },
  {
    files: ['test/**'],
    rules: {
      'no-restricted-syntax': [
        'error',
        {
          selector:
            'ExpressionStatement > CallExpression[callee.object.name="fc"][callee.property.name="assert"]',
          message: 'Await it, or its test ends before the property is tried.',
        },
      ],
    },
  },
  importDirection,
);
