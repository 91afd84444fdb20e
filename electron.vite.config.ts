import { defineConfig } from 'electron-vite';

export default defineConfig({
  main: {
    // fflate's Node build declares a `require` that collides with electron-vite's.
    resolve: { alias: { fflate: 'fflate/browser' } },
    build: {
      rollupOptions: {
        input: { cli: 'main/cli/index.ts', 'engine-worker': 'main/worker/engine-worker.ts' },
        // Workers and resources are found relative to whichever chunk asks, so all lie in one folder.
        output: { chunkFileNames: '[name]-[hash].js' },
      },
    },
  },
});
