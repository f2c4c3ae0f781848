// The checks of how one host is set up for the project.
import { join } from 'node:path';
import { itemsIn, type Item } from '../../analysis/inventory/item';
import type { Inventory } from '../../analysis/inventory/model';
import { obstaclesTo } from '../../analysis/status/obstacles';
import { isError, type Remark } from '../../analysis/status/remark';
import { settingsErrorsAt, statusOf } from '../../analysis/status/status';
import type { Host } from '../../hosts/host';
import { projectRelative } from '../../platform/paths';
import { count } from '../../platform/text';
import { componentsOf, type Component } from '../../setup/components/catalogue';
import type { SetupContext } from '../../setup/components/context';
import { entriesOf, type WiredEntry } from '../../setup/components/entries';
import { shippedHandlers } from '../../setup/components/handlers';
import type { Lock } from '../../setup/components/lock';
import { isPartOf } from '../rows/component-row';
import { failed, passed, type Check } from './check';
import { probeCheck } from './probe';

const UPDATE = 'Run `tackle update`.';

export class HostChecks {
  private readonly components: readonly Component[];
  private readonly items: readonly Item[];

  constructor(
    private readonly context: SetupContext,
    private readonly host: Host,
    lock: Lock,
    private readonly inventory: Inventory,
  ) {
    this.components = componentsOf({ ...lock, hosts: { [host.id]: true } }).filter(
      ({ id }) => !lock.components[id]?.disabled,
    );
    this.items = inventory.files.filter((file) => file.host === host).flatMap(itemsIn);
  }

  wiring(): Check {
    const hooks = this.components.filter(({ triggers }) => triggers.length > 0);
    const parts = hooks.flatMap((component) => this.partsOf(component));
    const settings = this.host.wiring.settingsFiles.map((name) => join(this.context.project, name));
    const [dropped] = settingsErrorsAt(settings, this.inventory);
    if (dropped)
      return failed(
        'wiring',
        `${projectRelative(this.context.project, dropped.file.source.path)}:`,
        dropped.message,
      );
    const gaps = hooks.flatMap((component) =>
      Object.keys(shippedHandlers(this.host, component))
        .filter((event) => !this.entriesOf(component).some((entry) => entry.event === event))
        .map((event) => `${component.id} on ${event}`),
    );
    if (gaps.length > 0) return failed('wiring', `The settings do not run ${gaps.join(', ')}.`, UPDATE);
    const [off] = parts.flatMap((part) => statusOf(part, this.inventory).off ?? []);
    if (off) return failed('wiring', off.message, `Change it in ${off.location?.file ?? 'the settings'}.`);
    const error = parts.map((part) => this.faultIn(part)).find(Boolean);
    return error
      ? failed('wiring', error.message, '`tackle check` shows where.')
      : passed('wiring', `${count(new Set(parts).size, 'command')}.`);
  }

  trust(): Check {
    const { host, inventory } = this;
    if (!inventory.setups.get(host)?.trusted)
      return failed(
        'trust',
        `${host.title} has not trusted this folder.`,
        `Start \`${host.id}\` here, and accept its question.`,
      );
    const parts = this.components.flatMap((each) => this.partsOf(each));
    // Scripts that share an entry are one hook to the host.
    const waiting = [...new Map(parts.map((part) => [part.hook ?? part.file, part])).values()]
      .flatMap((part) => obstaclesTo(part, inventory))
      .flatMap(({ kind, remark }) => (kind === 'unapproved' ? remark : []));
    return waiting[0]
      ? failed('trust', `Not approved: ${count(waiting.length, 'hook')}.`, waiting[0].message)
      : passed('trust', 'The folder is trusted, and no hook awaits approval.');
  }

  skills(): Check {
    const skills = this.components.filter(({ kind }) => kind === 'skill');
    for (const skill of [...skills, ...this.components.filter(({ kind }) => kind === 'agent')]) {
      const [part] = this.partsOf(skill);
      if (!part) return failed('skills', `${skill.path} is gone.`, UPDATE);
      const error = this.faultIn(part);
      if (!error) continue;
      const fix = isError(error) ? `Or run \`tackle reset ${skill.id}\`.` : '';
      return failed('skills', `${skill.path}: ${error.message}`, fix);
    }
    return passed(
      'skills',
      `${count(skills.length, 'skill')} in ${this.host.wiring.skillsFolder} will load.`,
    );
  }

  /** A command that the user has joined to one of theirs is not run. */
  probe(): Promise<Check> {
    const hooks = this.components.flatMap((component) => {
      const joined = this.entriesOf(component).filter(({ isOwn }) => !isOwn);
      return this.partsOf(component).flatMap(({ file, hook }) =>
        hook && !joined.some((entry) => entry.hook.handler === hook.handler)
          ? { item: { file, hook }, name: component.id, fix: `run \`tackle reset ${component.id}\`` }
          : [],
      );
    });
    return probeCheck(this.inventory, hooks);
  }

  /** What breaks a part on this host, or keeps the host from using it. */
  private faultIn(part: Item): Remark | undefined {
    const { findings } = statusOf(part, this.inventory);
    return (
      findings.find((each) => isError(each) && each.file.host === this.host) ??
      obstaclesTo(part, this.inventory).find(({ kind }) => kind === 'fault')?.remark
    );
  }

  private partsOf(component: Component): Item[] {
    return this.items.filter((item) => isPartOf(item, component, this.context));
  }

  private entriesOf(component: Component): WiredEntry[] {
    const files = new Set(this.partsOf(component).map(({ file }) => file));
    return [...files].flatMap((file) =>
      file.kind === 'settings'
        ? entriesOf(this.context.project, this.host, file.root, component).filter(({ hook }) => hook.path)
        : [],
    );
  }
}
