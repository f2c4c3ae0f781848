import { hostRule } from './support/host-rule';

export const mcpServer = hostRule('mcp-server');
