import { packageVsix } from './lib/vsix.js';

await packageVsix();
