import fs from 'node:fs';
import path from 'node:path';
import js from '@eslint/js';
import reactHooks from 'eslint-plugin-react-hooks';
import { defineConfig, globalIgnores } from 'eslint/config';
import typescript from 'typescript-eslint';

/** The parts of the analysis that are light enough for the web server: they never load the training engine. */
const light = ['ability', 'diagnosis', 'metrics', 'simulator', 'statistics', 'suggestions', 'wording'].map(
  (name) => `analysis/${name}`,
);
const everything = ['data', 'runtime', 'formats', 'analysis', 'store'];

/** The folders of `lib` that each folder may import; docs/architecture.md says why. The last match applies. */
const mayImport = {
  'lib/data': [],
  'lib/runtime': ['data'],
  'lib/formats': ['data'],
  'lib/analysis': ['data'],
  ...Object.fromEntries(light.map((name) => [`lib/${name}`, ['data', ...light]])),
  'lib/store': ['data', 'runtime', 'formats'],
  'lib/views': ['data', 'runtime', 'formats', 'store', ...light],
  'lib/cli': [...everything, 'views'],
  workers: everything,
  app: ['data', 'runtime', 'formats', 'store', 'views', ...light],
};

const MOST_FILES_IN_A_FOLDER = 20;

const folderSize = {
  create: (context) => ({
    Program(node) {
      const entries = fs.readdirSync(path.dirname(context.filename), { withFileTypes: true });
      const files = entries.filter((entry) => entry.isFile()).length;
      if (files > MOST_FILES_IN_A_FOLDER)
        context.report({
          node,
          message: `This folder has ${files} files. Group some in a folder of their own.`,
        });
    },
  }),
};

const folderRules = Object.entries(mayImport).map(([folder, allowed]) => {
  const permitted = [folder, ...allowed.map((name) => `lib/${name}`)];
  const patterns = [
    {
      regex: `^@/(?!(${permitted.join('|')})/|package\\.json$)`,
      message: `${folder} may import only ${permitted.join(', ')}.`,
    },
    { regex: '(^|/)\\.\\./', message: 'Reach other folders through "@/", where the folder rules see it.' },
  ];
  if (folder !== 'lib/store') {
    patterns.push({
      regex: '^(@prisma/|better-sqlite3|@/lib/store/db/generated/)',
      message: 'Every database call lives in lib/store.',
    });
  }
  return { files: [`${folder}/**`], rules: { 'no-restricted-imports': ['error', { patterns }] } };
});

export default defineConfig(
  globalIgnores(['.next', 'dist', 'lib/store/db/generated', 'next-env.d.ts']),
  js.configs.recommended,
  typescript.configs.recommended,
  // The compiler knows the globals.
  { rules: { 'no-undef': 'off' } },
  {
    files: ['{app,bench,lib,tests/harness,workers}/**/*.{ts,tsx}'],
    extends: [typescript.configs.strictTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      '@typescript-eslint/restrict-template-expressions': ['error', { allowNumber: true }],
      '@typescript-eslint/no-confusing-void-expression': ['error', { ignoreArrowShorthand: true }],
    },
  },
  { files: ['app/**/*.tsx'], extends: [reactHooks.configs.flat.recommended] },
  folderRules,
  {
    files: ['{app,bench,lib,tests,workers}/**/*.{ts,tsx}'],
    plugins: { layout: { rules: { 'folder-size': folderSize } } },
    rules: { 'layout/folder-size': 'error' },
  },
);
