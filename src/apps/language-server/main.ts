// `tackle lsp`, for other editors than VS Code. It runs as `dist/server.cjs`.
import { dirname } from 'node:path';
import { createConnection } from 'vscode-languageserver/node';
import { Poller } from '../../platform/poller';
import { DiskWatcher } from '../../platform/watch';
import { serve } from './server';

serve(createConnection(), new DiskWatcher(new Poller()), dirname(__dirname));
