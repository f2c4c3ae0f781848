// Made from ../registry.ts by `npm run hosts`.
import { claude } from '../claude';
import { codex } from '../codex';
import { copilot } from '../copilot';
import { gemini } from '../gemini';
import type { Host } from '../host';
import type { HostId } from '../registry';

export const HOSTS: Readonly<Record<HostId, Host>> = { claude, codex, gemini, copilot };
