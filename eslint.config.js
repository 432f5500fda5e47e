import js from '@eslint/js';
import reactHooks from 'eslint-plugin-react-hooks';
import { defineConfig, globalIgnores } from 'eslint/config';
import typescript from 'typescript-eslint';

/** The folders of `lib` that each folder may import; docs/architecture.md says why. */
const mayImport = {
  'lib/data': [],
  'lib/nn': [],
  'lib/metrics': [],
  'lib/formats': ['data'],
  'lib/inference': ['data'],
  'lib/models': ['data', 'nn', 'metrics', 'inference'],
  'lib/discovery': ['data', 'models', 'metrics', 'inference'],
  'lib/db': ['data', 'formats'],
  'lib/cli': ['data', 'nn', 'metrics', 'formats', 'inference', 'models', 'discovery', 'db'],
  workers: ['data', 'nn', 'metrics', 'formats', 'inference', 'models', 'discovery', 'db'],
  app: ['data', 'db', 'formats', 'inference', 'metrics'],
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
  if (folder !== 'lib/db') {
    patterns.push({
      regex: '^(@prisma/|better-sqlite3|@/lib/db/generated/)',
      message: 'Every database call lives in lib/db.',
    });
  }
  return { files: [`${folder}/**`], rules: { 'no-restricted-imports': ['error', { patterns }] } };
});

export default defineConfig(
  globalIgnores(['.next', 'dist', 'lib/db/generated', 'next-env.d.ts']),
  js.configs.recommended,
  typescript.configs.recommended,
  // The compiler knows the globals.
  { rules: { 'no-undef': 'off' } },
  {
    files: ['{app,bench,lib,workers}/**/*.{ts,tsx}'],
    extends: [typescript.configs.strictTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      '@typescript-eslint/restrict-template-expressions': ['error', { allowNumber: true }],
      '@typescript-eslint/no-confusing-void-expression': ['error', { ignoreArrowShorthand: true }],
    },
  },
  { files: ['app/**/*.tsx'], extends: [reactHooks.configs.flat.recommended] },
  folderRules,
);
