import type { Envelope } from '../../hosts/envelope';
import { writeHandoff as write } from '../../packs/context/handoff/write';
import { boardOf } from './board';
import { inPack } from './script';

export { asFailure } from '../../packs/context/handoff/failure';

export const writeHandoff = inPack('context', (event: Envelope, options?: { cooldownMinutes?: number }) =>
  write(event, { ...options, board: () => boardOf(event) }),
);
