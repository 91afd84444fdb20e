import vue from '@vitejs/plugin-vue';
import { defineConfig } from 'electron-vite';

// The libraries are bundled, so their notices must be too.
const license = { fileName: 'THIRD-PARTY-LICENSES.md' };

export default defineConfig({
  main: {
    // fflate's Node build declares a `require` that collides with electron-vite's.
    resolve: { alias: { fflate: 'fflate/browser' } },
    build: {
      license,
      rollupOptions: {
        input: {
          index: 'main/index.ts',
          cli: 'main/cli/index.ts',
          'engine-worker': 'main/worker/engine-worker.ts',
          'forest-worker': 'main/worker/forest-worker.ts',
          'store-worker': 'main/worker/store-worker.ts',
          'node-worker': 'main/worker/node-worker.ts',
          'file-worker': 'main/worker/file-worker.ts',
        },
        // Workers and resources are found relative to whichever chunk asks, so all lie in one folder.
        output: { chunkFileNames: '[name]-[hash].js' },
      },
    },
  },
  preload: {
    // A sandboxed preload script must be CommonJS.
    build: { rollupOptions: { input: 'main/window/preload.ts', output: { format: 'cjs' } } },
  },
  renderer: {
    root: 'renderer',
    plugins: [vue()],
    worker: { format: 'es' },
    build: { license, minify: true, rollupOptions: { input: 'renderer/index.html' } },
  },
});
