// Made from ../registry.ts by `npm run hosts`.
import { claude } from '../claude';
import { codex } from '../codex';
import { gemini } from '../gemini';
import { copilot } from '../copilot';
import type { Host } from '../host';
import type { HostId } from '../registry';

export const HOSTS: Readonly<Record<HostId, Host>> = { claude, codex, gemini, copilot };
