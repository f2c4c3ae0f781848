import { hostTitle } from '../../hosts/registry';
import type { Disk } from '../../platform/disk';
import type { Report } from './report';

/** Makes one report of those in which several hosts say the same about the same place. */
export function mergeAcrossHosts<T extends Report>(reports: readonly T[], disk: Disk): T[] {
  const groups = new Map<unknown, [T, ...T[]]>();
  for (const report of reports) {
    const {
      rule,
      severity,
      message,
      source,
      span,
      hosts: [host],
    } = report;
    const words = host && message.replace(hostTitle(host), '');
    const key = JSON.stringify([disk.realPath(source.path), rule, severity, span.start, span.end, words]);
    const group = groups.get(key);
    if (group && host && !group.some(({ hosts }) => hosts.includes(host))) group.push(report);
    else groups.set(group ? report : key, [report]);
  }
  return Array.from(groups.values(), merged);
}

function merged<T extends Report>([first, ...others]: readonly [T, ...T[]]): T {
  const [host] = first.hosts;
  if (!host || others.length === 0) return first;
  const alike = others.flatMap(({ hosts }) => hosts);
  const [title, titles] = [hostTitle(host), alike.map(hostTitle).join(' and ')];
  // As the subject, it must keep its verb.
  const message = first.message.replace(new RegExp(`(\\b(?:by|from|in) )?${title}`), (whole, preposition) =>
    preposition ? `${whole} and ${titles}` : `${title}, like ${titles},`,
  );
  return { ...first, hosts: [host, ...alike], message };
}
