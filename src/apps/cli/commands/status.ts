import type { Command } from 'commander';
import { isError, type Remark } from '../../../analysis/status/remark';
import { Provenance } from '../../../health/abilities/provenance';
import { fits, KINDS, PROBLEMS, type RowFilter } from '../../../health/rows/filter';
import { repositoryHealthOf } from '../../../health/rows/health';
import { formatHookTime } from '../../../health/rows/hook-time';
import {
  groupOf,
  formatHosts,
  isFault,
  tally,
  formatRowVersion,
  formatSkill,
  formatState,
  formatWarnings,
  type Health,
  type Row,
} from '../../../health/rows/model';
import { withRecords } from '../../../health/rows/records';
import { HOSTS } from '../../../hosts';
import { grouped } from '../../../platform/grouped';
import { projectRelative } from '../../../platform/paths';
import { count, oneLine, type Location } from '../../../platform/text';
import type { Evidence } from '../../../sessions/evidence/evidence';
import { TraceIndex } from '../../../sessions/evidence/trace-index';
import { listOption } from '../arguments';
import { currentContext } from '../context';
import { EXIT, formatOption, print, printJson, table, type FormatOptions } from '../output';

export function status(program: Command): void {
  program
    .command('status')
    .description("show whether each hook, skill and agent works, anyone's")
    .argument('[name]', 'only the rows whose name holds this')
    .addOption(
      listOption('--problem <problems...>', 'only the rows with one of these', Object.keys(PROBLEMS)),
    )
    .addOption(listOption('--host <hosts...>', 'only the rows of these hosts', Object.keys(HOSTS)))
    .addOption(listOption('--kind <kinds...>', 'only the rows of these kinds', [...KINDS]))
    .addOption(formatOption())
    .action(async (name: string | undefined, { format, ...filter }: FormatOptions & RowFilter) => {
      const context = currentContext();
      const traces = new TraceIndex(context.project, context.environment);
      await traces.refresh();
      const scanned = repositoryHealthOf(context);
      const provenance = new Provenance(program.version() ?? '');
      await provenance.refresh(scanned.rows, context);
      const whole = withRecords(provenance.addTo(scanned), traces, context.disk);
      const isNamed = (row: Row): boolean => row.name.toLowerCase().includes(name?.toLowerCase() ?? '');
      const health = { ...whole, rows: whole.rows.filter((row) => isNamed(row) && fits(row, filter)) };
      if (format === 'json') printJson(healthAsJson(health));
      else printHealth(health, whole.rows.length - health.rows.length);
      if (health.rows.some(isFault) || health.notices.some(isError)) process.exitCode = EXIT.failure;
    });
}

function healthAsJson({ project, rows, notices, hookTimes = [] }: Health): unknown {
  const place = (location: Location | undefined): object =>
    location ? { file: projectRelative(project, location.file), line: location.line } : {};
  const remark = ({ severity, message, location }: Remark): object => ({
    severity,
    message,
    ...place(location),
  });
  return {
    components: rows.map(
      ({
        id,
        kind,
        path,
        state,
        name,
        scope,
        plugin,
        bundle,
        hosts,
        affectedHosts,
        version,
        events,
        location,
        remarks,
        record,
        provenance,
      }) => ({
        id,
        kind,
        path: projectRelative(project, path),
        state,
        name,
        scope,
        plugin,
        bundle,
        hosts,
        affectedHosts,
        version,
        events,
        ...place(location),
        remarks: remarks.map(remark),
        origin: provenance?.origin && { source: provenance.origin.source, state: provenance.origin.state },
        newAbilities: provenance?.gained.map(({ kind, detail, file, line }) => ({
          kind,
          detail,
          ...place({ file, line, column: 1 }),
        })),
        evidence: record?.evidence ? evidenceAsJson(record.evidence, record.isFailing) : null,
      }),
    ),
    notices: notices.map((notice) => ({ kind: notice.kind, title: notice.title, ...remark(notice) })),
    hookTime: hookTimes.map((time) => ({ ...time, host: time.host.id })),
  };
}

function evidenceAsJson({ count, lastMs, medianMs, lastFailure }: Evidence, isFailing: boolean): object {
  return {
    count,
    last: new Date(lastMs),
    medianMs,
    isFailing,
    lastFailure: lastFailure && { time: new Date(lastFailure.timeMs), message: lastFailure.message },
  };
}

function printHealth({ project, rows, notices, isInstalled, hookTimes = [] }: Health, hidden: number): void {
  const inWords = ({ message, location }: Remark): string =>
    oneLine(location ? `${projectRelative(project, location.file)}:${location.line}: ${message}` : message);
  for (const notice of notices) print(`${notice.severity}: ${oneLine(notice.title)}\n  ${inWords(notice)}\n`);
  for (const [group, members] of grouped(rows, (row) => [groupOf(row)])) {
    const lines = table(
      members.map((row) => [
        row.record?.isFailing ? 'FAILING' : formatState(row),
        row.kind,
        row.name,
        formatRowVersion(row),
        [
          row.provenance?.news,
          row.provenance?.brief,
          formatSkill(row),
          row.record?.brief,
          formatWarnings(row),
        ]
          .filter(Boolean)
          .join(', '),
        [
          row.events.join(', ') || projectRelative(project, row.path),
          formatHosts(row) && `(${formatHosts(row)})`,
        ]
          .join(' ')
          .trim(),
      ]),
    );
    const remarks = members.map((row) => row.remarks.map((remark) => `\n      ${inWords(remark)}`).join(''));
    print(`${[oneLine(group), ...lines.map((line, index) => line + (remarks[index] ?? ''))].join('\n  ')}\n`);
  }
  for (const time of hookTimes) {
    const advice = time.notMeasured > 0 && time.host.tracing ? ' See `tackle hooks trace`.' : '';
    print(`Hook time in ${time.host.title}: ${formatHookTime(time)}.${advice}`);
  }
  const aside = hidden > 0 ? `, besides ${count(hidden, 'row')} left out` : '';
  print(`${tally(rows) || 'No hooks, skills or agents'} in ${project}${aside}`);
  if (!isInstalled) print("`tackle install` adds Tackle's own, which record what the agent does.");
}
