import { fileURLToPath } from 'node:url';

/** An esbuild plugin that leaves a package out of each bundle that does not call it. The package omits to allow that. */
export const sideEffectFree = (name) => ({
  name: 'side-effect-free',
  setup(build) {
    build.onResolve({ filter: new RegExp(`^${name}$`) }, () => ({
      path: fileURLToPath(import.meta.resolve(name)),
      sideEffects: false,
    }));
  },
});
