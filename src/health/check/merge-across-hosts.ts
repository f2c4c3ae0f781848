import { hostTitle } from '../../hosts/registry';
import type { Disk } from '../../platform/disk';
import type { Report } from './report';

/** Makes one report of those in which several hosts say the same about the same place. */
export function mergeAcrossHosts(reports: readonly Report[], disk: Disk): Report[] {
  const groups = new Map<unknown, [Report, ...Report[]]>();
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

function merged([first, ...others]: readonly [Report, ...Report[]]): Report {
  const [host] = first.hosts;
  if (!host || others.length === 0) return first;
  const alike = others.flatMap(({ hosts }) => hosts);
  const subject = `${hostTitle(host)}, like ${alike.map(hostTitle).join(' and ')},`;
  return { ...first, hosts: [host, ...alike], message: first.message.replace(hostTitle(host), subject) };
}
