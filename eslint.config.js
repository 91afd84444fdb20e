import js from '@eslint/js';
import vue from 'eslint-plugin-vue';
import { defineConfig } from 'eslint/config';
import typescript from 'typescript-eslint';

const SOURCE = ['app/**/*.ts', 'main/**/*.ts', 'renderer/**/*.{ts,vue}', 'scripts/*.ts'];
const MACHINE = ['electron', 'node:*', 'onnxruntime-*', '**/main/**'];
const SCREEN = ['vue', 'pinia', 'reka-ui', '@lucide/*', '@kitware/*', 'three', '**/renderer/**'];
const CORNERSTONE = ['@cornerstonejs/*'];

const fence = (files, group, message) => ({
  files,
  rules: { 'no-restricted-imports': ['error', { patterns: [{ group, message }] }] },
});

export default defineConfig(
  { ignores: ['out', 'dist', 'work', 'test-results'] },
  js.configs.recommended,
  typescript.configs.recommended,
  { files: SOURCE, extends: [typescript.configs.strictTypeChecked] },
  vue.configs['flat/recommended'],
  { rules: vue.configs['no-layout-rules'].rules },
  {
    files: SOURCE,
    languageOptions: {
      parserOptions: { parser: typescript.parser, projectService: true, extraFileExtensions: ['.vue'] },
    },
    rules: {
      'no-undef': 'off',
      // The types say which props are optional.
      'vue/require-default-prop': 'off',
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      '@typescript-eslint/no-confusing-void-expression': 'off',
      '@typescript-eslint/restrict-template-expressions': ['error', { allowNumber: true }],
    },
  },
  fence(['app/**'], [...MACHINE, ...SCREEN, ...CORNERSTONE], 'app/ is pure TypeScript.'),
  fence(['main/**'], [...SCREEN, ...CORNERSTONE], 'main/ knows nothing of the screen.'),
  fence(
    ['main/{cli,files,models,node,store,training,worker}/**'],
    ['electron', '**/window/**', ...SCREEN, ...CORNERSTONE],
    'The command line runs on plain Node.',
  ),
  fence(
    ['renderer/**'],
    [...MACHINE, ...CORNERSTONE],
    'The window reaches the machine through app/contract, and Cornerstone3D through viewer/.',
  ),
  fence(['renderer/viewer/**'], MACHINE, 'The window reaches the machine through app/contract.'),
);
