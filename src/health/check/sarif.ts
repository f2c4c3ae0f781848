import type { JsonFinding } from './json-finding';

const LEVELS = { error: 'error', warning: 'warning', info: 'note' } as const;

/** A SARIF 2.1.0 log, with what GitHub's code scanning asks for. */
export function sarifLog(findings: readonly JsonFinding[], version: string): object {
  const ids = [...new Set(findings.map(({ rule }) => rule))].sort();
  return {
    $schema: 'https://json.schemastore.org/sarif-2.1.0.json',
    version: '2.1.0',
    runs: [
      {
        tool: { driver: { name: 'Tackle', version, rules: ids.map(descriptorOf) } },
        columnKind: 'utf16CodeUnits',
        results: findings.map((finding) => ({
          ruleId: finding.rule,
          ruleIndex: ids.indexOf(finding.rule),
          level: LEVELS[finding.severity],
          message: { text: finding.message },
          locations: [{ physicalLocation: physicalLocationOf(finding) }],
        })),
      },
    ],
  };
}

function descriptorOf(id: string): object {
  const title = { text: id.charAt(0).toUpperCase() + id.slice(1).replaceAll('-', ' ') };
  return {
    id,
    shortDescription: title,
    fullDescription: title,
    help: {
      text: `Each finding says what the host will do and how to fix it. Tackle's manual has more under "${id}".`,
    },
  };
}

function physicalLocationOf({ file, line, column, endLine, endColumn }: JsonFinding): object {
  return {
    artifactLocation: { uri: file.split('/').map(encodeURIComponent).join('/'), uriBaseId: '%SRCROOT%' },
    region: { startLine: line, startColumn: column, endLine, endColumn },
  };
}
