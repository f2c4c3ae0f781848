import type { TestResult } from '../../../../analysis/hook-tests/run';
import { indented } from '../../../../analysis/simulation/hook-run';
import { verdictAsJson, verdictAsText } from '../../../../analysis/simulation/verdict';
import type { Fault } from '../../../../formats/yaml-reader';
import { grouped } from '../../../../platform/grouped';
import { projectRelative } from '../../../../platform/paths';
import { count, locate, oneLine } from '../../../../platform/text';

interface TestReport {
  readonly results: readonly TestResult[];
  readonly faults: readonly Fault[];
  readonly project: string;
}

/** With its file's name above it, unless the `previous` result is from the same file. */
export function resultAsText(result: TestResult, previous: TestResult | undefined, project: string): string {
  const { file, line } = placeOf(result.test, project);
  return [
    ...(previous?.test.source === result.test.source ? [] : [oneLine(file)]),
    ...(isOk(result)
      ? [`  pass  ${titleOf(result)}`]
      : [
          `  FAIL  ${titleOf(result)} (${oneLine(file)}:${line})`,
          detailsOf(result, project).replace(/^/gm, '        '),
        ]),
  ].join('\n');
}

export function summaryOf({ results, faults, project }: TestReport): string {
  const passed = results.filter(isOk);
  const warnings = new Set(passed.flatMap(({ verdict }) => verdict.warnings));
  return [
    '',
    ...Array.from(warnings, (warning) => oneLine(`Warning: ${warning}`)),
    ...faults.map((fault) => {
      const { file, line } = placeOf(fault, project);
      return `${oneLine(file)}:${line}: ${oneLine(fault.message)}`;
    }),
    `${passed.length} passed, ${results.length - passed.length} failed${faults.length > 0 ? `, ${count(faults.length, 'error')} in the test files` : ''}`,
  ].join('\n');
}

export function asJson({ results, faults, project }: TestReport): unknown {
  return {
    cases: results.map((result) => ({
      name: result.test.name,
      host: result.verdict.host,
      ok: isOk(result),
      expected: result.test.expect,
      got: result.verdict.outcome,
      failures: result.mismatches.map(({ message }) => message),
      ...placeOf(result.test, project),
      durationMs: result.durationMs,
      ...verdictAsJson(result.verdict, project),
    })),
    problems: faults.map((fault) => ({ ...placeOf(fault, project), message: fault.message })),
  };
}

export function asJunit({ results, faults, project }: TestReport): string {
  const cases = [
    ...results.map((result) => ({
      ...placeOf(result.test, project),
      name: titleOf(result),
      time: result.durationMs / 1000,
      kind: isOk(result) ? undefined : 'failure',
      message: result.mismatches[0]?.message ?? '',
      details: detailsOf(result, project),
    })),
    ...faults.map((fault) => {
      const place = placeOf(fault, project);
      return {
        ...place,
        name: `line ${place.line}`,
        time: 0,
        kind: 'error',
        message: fault.message,
        details: fault.message,
      };
    }),
  ];
  const totals = (members: typeof cases): Record<string, number> => ({
    tests: members.length,
    failures: members.filter(({ kind }) => kind === 'failure').length,
    errors: members.filter(({ kind }) => kind === 'error').length,
  });
  const suites = Array.from(
    grouped(cases, ({ file }) => [file]),
    ([file, members]) =>
      element(
        'testsuite',
        { name: file, ...totals(members) },
        members.map(({ kind, message, details, ...own }) =>
          element(
            'testcase',
            { classname: file, ...own },
            kind ? [element(kind, { message }, [escaped(details)])] : [],
          ),
        ),
      ),
  );
  return `<?xml version="1.0" encoding="UTF-8"?>\n${element('testsuites', { name: 'tackle hooks test', ...totals(cases) }, suites)}`;
}

function element(
  name: string,
  attributes: Record<string, string | number>,
  children: readonly string[],
): string {
  const head = [
    name,
    ...Object.entries(attributes).map(([key, value]) => `${key}="${escaped(String(value))}"`),
  ].join(' ');
  return children.length > 0
    ? [`<${head}>`, ...children.map(indented), `</${name}>`].join('\n')
    : `<${head}/>`;
}

/** XML has no way to write most control characters. */
function escaped(text: string): string {
  return text
    .replace(/(?![\n\t])[\p{Cc}\p{Cs}\ufffe\uffff]/gu, '\ufffd')
    .replace(/[&<>"]/g, (character) => `&${{ '&': 'amp', '<': 'lt', '>': 'gt' }[character] ?? 'quot'};`);
}

function isOk({ mismatches }: TestResult): boolean {
  return mismatches.length === 0;
}

function titleOf({ test, verdict }: TestResult): string {
  return `${oneLine(test.name)} [${verdict.host}]`;
}

function detailsOf({ mismatches, verdict }: TestResult, project: string): string {
  return [...mismatches.map(({ message }) => oneLine(message)), verdictAsText(verdict, project)].join('\n');
}

function placeOf(
  { source, span }: Pick<Fault, 'source' | 'span'>,
  project: string,
): { file: string; line: number } {
  return { file: projectRelative(project, source.path), line: locate(source, span.start).line };
}
