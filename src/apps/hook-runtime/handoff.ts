import { writeHandoff as write } from '../../packs/context/handoff/write';
import { inPack } from './script';

export { asFailure } from '../../packs/context/handoff/failure';

export const writeHandoff = inPack('context', write);
